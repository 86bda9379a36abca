import { randomUUID } from 'node:crypto'
import { describe, expect } from 'vitest'
import { SUITES } from '../../../specs/suites.ts'
import { benchmarkSchema, comparisonSchema } from '../../../reporters/bench/schema.ts'
import { compareOutputs } from '../../../reporters/compare/compare.ts'
import { judgeMatches } from '../../../reporters/compare/gate.ts'
import { compareSchema } from '../../../reporters/compare/schema.ts'
import { detectionSchema, localResultSchema, localSchema } from '../../../reporters/detection/schema.ts'
import { actionSchema, fidelitySchema, observationSchema } from '../../../reporters/fidelity/schema.ts'
import { test as base } from '../../support/workspace.ts'
import { blank, cellsOn, publishCells } from '../agentic/made-up.ts'
import { published } from '../report/outputs.ts'
import { chance } from '../statistics/chance.ts'

const DEFAULTS = { correctness: 0, tokens: 5, calls: 5, time: null }

/** Each side is the cells of an agentic run, or the files of an output folder. */
const test = base.extend({
  compare: ({ workspace }, use) =>
    use(async (before, after, { pairs = [], ...thresholds } = {}) => {
      const folderOf = (name, side) => {
        const files = Array.isArray(side) ? publishCells(side, { run_id: name }).files : side
        for (const [file, content] of Object.entries(files)) workspace.write(`${name}/${file}`, JSON.stringify(content))
        return workspace.path(name)
      }
      const folders = { base: folderOf('base', before), head: after ? folderOf('head', after) : workspace.path('base') }
      const { text } = await compareOutputs(
        SUITES,
        { ...folders, output: workspace.dir },
        { pairs, thresholds: { ...DEFAULTS, ...thresholds } },
      )
      const document = compareSchema.parse(workspace.json('compare.json'))
      const verdicts = Object.fromEntries(document.arms[0]?.measures.map(({ name, verdict }) => [name, verdict]) ?? [])
      return { ...document, verdicts, text }
    }),
})

const failing =
  (isFailing, more = {}) =>
  (task, run) => ({ ...more, outcome: isFailing(task, run) ? 'wrong' : 'correct' })
const withModel = (isFailing, tasks = 6, runs = 5, stack = 'a') =>
  cellsOn(stack, tasks, failing(isFailing, { model: 'm' }), runs)
const never = () => false

test('scripted runs on other site data cannot be compared, and runs with a model can', async ({ compare }) => {
  const seeded = (cells) => [1, 2].map((seed) => publishCells(cells, { run_id: `run-${seed}`, config: { seed } }).files)
  expect(await compare(...seeded(cellsOn('a', 6)))).toMatchObject({
    verdict: 'not_valid',
    problems: [expect.stringContaining('seed 1 in BASE, and 2 in HEAD')],
  })
  expect(await compare(...seeded(withModel(never)))).toMatchObject({ verdict: 'pass' })
})

describe('correctness', () => {
  test('under a scripted agent one task that breaks is a regression, even if two others are mended', async ({
    compare,
  }) => {
    const result = await compare(
      cellsOn(
        'a',
        20,
        failing((task) => task < 2),
      ),
      cellsOn(
        'a',
        20,
        failing((task) => task === 7),
      ),
      { correctness: 50 },
    )
    expect(result.verdict).toBe('regression')
    expect(result.arms[0].flipped).toMatchObject([
      { name: 'task-7', beyond_chance: true },
      { name: 'task-0', beyond_chance: false },
      { name: 'task-1' },
    ])
  })

  test('with a model, a few lost runs are noise, and are listed', async ({ compare }) => {
    const result = await compare(
      withModel(never),
      withModel((task, run) => task < 2 && run <= task),
    )
    expect(result).toMatchObject({ verdict: 'pass', verdicts: { 'Pass rate': 'not_distinguishable' } })
    expect(result.text).toMatch(/task-1 +fell, may be chance +5\/5 +3\/5/)
    expect(result.text).toMatch(/a fall of under \d+ points/)
  })

  test('6 of 6 falling to 0 of 6 is a regression, however many other arms there are', async ({ compare }) => {
    const others = (shift) => ['b', 'c', 'd'].flatMap((stack) => withModel((task) => task === shift, 6, 1, stack))
    const result = await compare(
      [...withModel(never, 6, 1), ...others(0)],
      [...withModel(() => true, 6, 1), ...others(1)],
    )
    expect(result).toMatchObject({
      verdict: 'regression',
      verdicts: { 'Pass rate': 'regression', Calls: 'not_measured' },
    })
  })

  test('one task that collapses is a regression, unless the fall is within the allowance', async ({ compare }) => {
    const sides = [withModel(never, 20), withModel((task) => task === 3, 20)]
    expect((await compare(...sides)).verdict).toBe('regression')
    expect(await compare(...sides, { correctness: 5 })).toMatchObject({
      verdict: 'pass',
      verdicts: { 'Pass rate': 'worse' },
    })
  })

  test('an unchanged model arm rarely fails the gate', () => {
    const draw = chance(6)
    const alarms = draw.share(300, () => {
      const rates = draw.times(6, () => draw.uniform())
      const byTask = (valueOf) => new Map(rates.map((rate, task) => [String(task), valueOf(rate)]))
      const arm = () => ({
        names: ['a'],
        steady: false,
        cases: byTask((rate) => ({ runs: 5, passes: draw.passes(5, rate) })),
        costs: ['tokens', 'calls'].map((kind) => ({
          name: kind,
          kind,
          values: byTask(() => Math.exp(0.3 * draw.normal())),
        })),
      })
      const arms = judgeMatches(
        draw.times(2, () => ({ base: arm(), head: arm() })),
        DEFAULTS,
      )
      return arms.some(({ measures }) => measures.some(({ verdict }) => verdict === 'regression'))
    })
    expect(alarms).toBeLessThan(0.05)
  })
})

describe('costs', () => {
  const costing = (factor, tasks = 8) =>
    cellsOn('a', tasks, (task) => ({
      tokens: Math.round((1000 + task * 77) * factor),
      duration_ms: (1000 + task) * factor + task,
    }))

  test.for([
    [1.3, {}, 'regression'],
    [1.3, { tokens: 40 }, 'worse'],
    [1.02, {}, 'worse'],
    [0.7, {}, 'better'],
    [1, {}, 'unchanged'],
  ])('%f times the tokens, with %o, is %s', async ([factor, thresholds, verdict], { compare }) => {
    const result = await compare(costing(1), costing(factor), thresholds)
    expect(result.verdicts['Result tokens']).toBe(verdict)
    expect(result.verdict).toBe(verdict === 'regression' ? verdict : 'pass')
  })

  test('a scripted count needs no test, so two tasks can fail the gate, and their times cannot', async ({
    compare,
  }) => {
    expect((await compare(costing(1, 2), costing(2, 2))).verdicts).toMatchObject({
      'Result tokens': 'regression',
      Time: 'not_distinguishable',
    })
  })

  test('under a scripted agent, tokens that double in half of the tasks are a regression, and in one may be a race', async ({
    compare,
  }) => {
    const doubledIn = (tasks, model = null) =>
      cellsOn('a', 6, (task) => ({ model, tokens: task < tasks ? 2000 : 1000 + (task % 2) }))
    expect(
      (
        await compare(
          cellsOn('a', 6, () => ({ tokens: 1001 })),
          doubledIn(3),
        )
      ).verdict,
    ).toBe('regression')
    expect((await compare(doubledIn(0), doubledIn(1))).verdict).toBe('pass')
    expect((await compare(doubledIn(0, 'm'), doubledIn(3, 'm'))).verdict).toBe('pass')
  })

  test('time is gated only on request, and then must have been measured', async ({ compare }) => {
    expect(await compare(costing(1), costing(2), { tokens: 200 })).toMatchObject({
      verdict: 'pass',
      verdicts: { Time: 'worse' },
    })
    expect((await compare(costing(1), costing(2), { tokens: 200, time: 10 })).verdict).toBe('regression')
    const contended = cellsOn('a', 8, () => ({ contended: true }))
    expect(await compare(costing(1), contended, { time: 10 })).toMatchObject({
      verdict: 'not_valid',
      problems: [expect.stringContaining('--jobs')],
    })
  })

  test('a larger tool schema is a regression, with a model too', async ({ compare }) => {
    const grown = publishCells(withModel(never), {
      probes: { a: { tools_catalog: [{ name: 'open' }, { name: 'close' }] } },
    })
    expect((await compare(withModel(never), grown.files)).verdicts['Schema tokens']).toBe('regression')
  })
})

describe('it never passes for want of something to compare', () => {
  test.for([
    ['an arm is missing', cellsOn('b', 6), /HEAD did not measure the stack a · scripted/],
    ['no task is shared', [{ task: 'other' }], /no task or check in both/],
    [
      'a cell is a harness error',
      cellsOn('a', 6, (task) => (task ? {} : { outcome: 'harness_error', outcome_detail: '' })),
      /HEAD has 1 harness error/,
    ],
    [
      'a cell has no record',
      cellsOn('a', 6, (task) => (task ? {} : { error: 'a bug' })),
      /HEAD is incomplete, with 5 of 6/,
    ],
    ['a prompt differed', cellsOn('a', 6, () => ({ prompt_sha256: 'x' })), /another prompt/],
    ['the suite is missing', { 'fidelity.json': blank(fidelitySchema) }, /HEAD did not measure/],
  ])('%s', async ([, head, problem], { compare }) => {
    const { verdict, problems } = await compare(cellsOn('a', 6), head)
    expect(verdict).toBe('not_valid')
    expect(problems).toContainEqual(expect.stringMatching(problem))
  })

  test('a folder with no results, or with a broken file, is bad usage', async ({ compare, workspace }) => {
    await expect(compare(cellsOn('a', 6), {})).rejects.toThrow(/head does not exist/)
    await expect(compare(cellsOn('a', 6), { 'other.json': {} })).rejects.toThrow(/head holds no results/)
    await expect(compare(cellsOn('a', 6), { 'agentic.json': {} })).rejects.toThrow(
      /agentic.json cannot be read.*--replay/,
    )
    expect(workspace.exists('compare.json')).toBe(false)
  })

  test('tasks that HEAD left out are named', async ({ compare }) => {
    expect((await compare(cellsOn('a', 8), cellsOn('a', 6))).notes).toContainEqual(
      expect.stringContaining('task-6, task-7'),
    )
  })

  test('a cost that only BASE measured is named', async ({ compare }) => {
    const counted = cellsOn('a', 6, () => ({ model: 'm', client_tokens: { input: 9, cached: 0, output: 1 } }))
    expect((await compare(counted, withModel(never, 6, 1))).notes).toContainEqual(
      expect.stringMatching(/as HEAD lacks them: Model tokens\.$/),
    )
  })
})

describe('--pair', () => {
  const stacks = [{ id: 'old', args: ['--x'] }, { id: 'new', args: ['--y'] }, { id: 'other' }]
  const cells = [...cellsOn('old', 6), ...cellsOn('new', 6, () => ({ calls: 6 })), ...cellsOn('other', 6)]
  const { files } = publishCells(cells, { config: { stacks } })

  test('compares two arms of one output and nothing else, and says how they were set up', async ({ compare }) => {
    const result = await compare(files, null, { pairs: [['old', 'new']] })
    expect(result).toMatchObject({ verdict: 'regression', arms: [{ base: 'old · scripted', head: 'new · scripted' }] })
    expect(result.setup_differences.map(({ path }) => path)).toEqual(['[old → new].args[--x]', '[old → new].args[--y]'])
  })

  test('across outputs, the other arms still meet by name', async ({ compare }) => {
    const result = await compare([...cellsOn('old', 6), ...cellsOn('other', 6)], files, { pairs: [['old', 'new']] })
    expect(result.arms.map(({ head }) => head)).toEqual(['new · scripted', 'other · scripted'])
  })

  test('a name that is not there does not pass', async ({ compare }) => {
    await expect(compare(files, null, { pairs: [['olde', 'new']] })).rejects.toThrow(/"olde".*Choose from: old/)
    expect((await compare(files, null, { pairs: [['old', 'newe']] })).verdict).toBe('not_valid')
  })
})

describe('the other suites', () => {
  const documentOf = (schema, fields) => {
    const empty = blank(schema)
    return { ...empty, harness: { ...empty.harness, complete: true, run_id: randomUUID() }, ...fields }
  }

  test('fidelity: a new false claim is a regression, and the page that is a race is not', async ({ compare }) => {
    const side = (false_claim, spaTokens) => {
      const observation = (page, tokens) => ({
        ...blank(observationSchema),
        page,
        mode: 'snapshot',
        tokens,
        cut: 'none',
      })
      const reference = { ...observation('article', 900), mode: 'html', reference: true }
      const stack = {
        ...blank(fidelitySchema.shape.stacks.element),
        id: 'a',
        observations: [observation('article', 500), observation('spa', spaTokens), reference],
        actions: [{ ...blank(actionSchema), action: 'covered-click', false_claim }],
      }
      return { 'fidelity.json': documentOf(fidelitySchema, { stacks: [stack] }) }
    }
    expect((await compare(side(false, 10), side(false, 900))).verdict).toBe('pass')
    expect(await compare(side(false, 10), side(true, 10))).toMatchObject({
      verdict: 'regression',
      arms: [{ flipped: [{ name: 'covered-click makes no false claim' }] }],
    })
  })

  test('detection: being seen as a bot is a regression, and a pair of stacks leaves a browser of that name alone', async ({
    compare,
  }) => {
    const side = (stack, bot) => {
      const local = { ...blank(localResultSchema), findings: { ...blank(localSchema), bot } }
      const arm = (id, kind) => ({ ...blank(detectionSchema.shape.arms.element), id, kind, local })
      return {
        'report.json': documentOf(detectionSchema, {
          arms: [arm('playwright', 'browser'), arm(`mcp-${stack}`, 'stack')],
        }),
      }
    }
    expect(
      await compare(side('playwright', false), side('fork', true), { pairs: [['playwright', 'fork']] }),
    ).toMatchObject({
      verdict: 'regression',
      arms: [
        { kind: 'browser', head: 'playwright' },
        { kind: 'stack', head: 'fork', flipped: [{ name: 'BotD sees no bot' }] },
      ],
    })
  })

  test.for([
    ['report.json', ({ arms }) => (arms.find(({ local }) => local).local.error = 'No findings')],
    ['fidelity.json', ({ stacks }) => stacks.at(-1).probes.map((probe) => (probe.error = 'Gone'))],
  ])('a harness error in %s is not a pass, though both sides have it', async ([file, spoil], { compare }) => {
    const document = published(file)
    expect((await compare({ [file]: document })).verdict).toBe('pass')
    spoil(document)
    expect(await compare({ [file]: document })).toMatchObject({
      verdict: 'not_valid',
      problems: [expect.stringContaining('has 1 harness error')],
    })
  })

  test('bench: a slower launch fails only a time gate, and failed launches fail any', async ({ compare }) => {
    const side = (factor, errors = 0) => {
      const launch = Array.from({ length: 10 - errors }, (_, index) => 200 * factor + ((index * 7 * factor) % 20))
      const timings = {
        ...blank(comparisonSchema.shape.arms.element),
        id: 'a',
        completed: launch.length,
        errors,
        raw_ms: { launch },
      }
      const concurrency = documentOf(benchmarkSchema.shape.concurrency)
      const lifecycle = { process: { ...blank(comparisonSchema), arms: [timings] }, context: null }
      const arms = [{ ...blank(benchmarkSchema.shape.arms.element), kind: 'browser', id: 'a' }]
      return { 'benchmark.json': documentOf(benchmarkSchema, { arms, lifecycle, concurrency }) }
    }
    expect(await compare(side(1), side(2))).toMatchObject({
      verdict: 'pass',
      verdicts: { 'Time, process: launch': 'worse' },
    })
    expect((await compare(side(1), side(2), { time: 20 })).verdict).toBe('regression')
    expect((await compare(side(1), side(1, 8))).verdicts['Pass rate']).toBe('regression')
  })
})

test('what a server or a tasks file said stays text in every format, and an investigation is labelled', async ({
  compare,
  workspace,
}) => {
  const name = '=1+1|<img src=x> [a](https://example.com) @someone\n# \u001B[2J'
  const head = publishCells([{ stack: name, task: name, outcome: 'wrong' }], {
    probes: { [name]: { version: name } },
    plan: { sample: true },
  })
  const { text } = await compare([{ stack: name, task: name }], head.files)
  expect(text).not.toContain('\u001B[2J')
  expect(workspace.read('compare.md')).not.toMatch(/<img|[^\\]\]\(|https:\/\/|@someone|1\|/)
  expect(workspace.read('compare.md')).toMatch(
    /^## wirebench: 1 regression[^]*HEAD: The agentic run is an investigation/,
  )
  expect(workspace.read('compare.csv')).toContain(`agentic,"'=1+1`)
})
