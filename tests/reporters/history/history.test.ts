import { cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { compareOutputs } from '../../../reporters/compare/compare.ts'
import { drawHistory } from '../../../reporters/history/draw.ts'
import { sideIn } from '../../../reporters/history/entry.ts'
import { historySchema } from '../../../reporters/history/schema.ts'
import { entryFor, entryIds } from '../../../reporters/history/store.ts'
import { historyText } from '../../../reporters/history/table.ts'
import { regrade, takeIn } from '../../../specs/run/take-in.ts'
import { SUITES } from '../../../specs/suites.ts'
import { ROOT, test as base } from '../../support/workspace.ts'
import { costing, failing, measure, onOtherMachine } from './made-up.ts'

const FORMAT_1 = join(ROOT, 'tests/compatibility/data/format-1')

const test = base.extend({
  run: ({ workspace }, use) => use((...args) => measure(workspace, ...args)),
  draw: ({ workspace }, use) =>
    use(async () => {
      await drawHistory(workspace.path('output'))
      return historySchema.parse(workspace.json('output/history.json'))
    }),
  compare: ({ workspace }, use) =>
    use(async (earlier) => {
      const thresholds = { correctness: 0, tokens: 5, calls: 5, time: null }
      const folders = { base: earlier, head: workspace.path('output'), output: workspace.dir }
      await compareOutputs(SUITES, folders, { pairs: [], thresholds, regrade })
      return workspace.json('compare.json')
    }),
})

const standing = ({ rows }, rankOf = (row) => row.rank) =>
  Object.fromEntries(rows.map((row) => [row.stack, rankOf(row)]))
const column = (board, name) => board.measures.findIndex((own) => own.name === name)

describe('trends', () => {
  test('a drift of 4% a release passes against the last, and fails against the first', async ({
    run,
    draw,
    compare,
  }) => {
    const entries = []
    for (const step of [0, 1, 2, 3]) entries.push(await run('a', `1.${step}.0`, { fieldsOf: costing(1.04 ** step) }))
    expect(await compare('a@1.2.0')).toMatchObject({ verdict: 'pass' })
    for (const name of ['a@1.0.0', entries[0].id, entries[0].entry.harness.run_id])
      expect(await compare(name)).toMatchObject({ verdict: 'regression', arms: [{ base_version: '1.0.0' }] })
    await expect(compare('a@9')).rejects.toThrow(/a@9 does not exist.*has a@1\.0\.0, a@1\.1\.0/)

    const history = await draw()
    expect(history.trends[0].drift.ratios[0]).toBeCloseTo(1.04 ** 3, 1)
    expect(historyText(history)).toMatch(/Since 1\.0\.0: 0 worse and 0 better of 12, task tokens \+1[23]%/)
  })

  test("a build that keeps its last release's number is compared with that release, and never with itself", async ({
    run,
    compare,
  }) => {
    await run('a', '1.0', { tasks: 2 })
    await expect(compare('a@1.0')).rejects.toThrow('Only HEAD itself measured a@1.0')
    const { entry } = await run('a', '1.0')
    await run('a', '1.0', { fieldsOf: costing(2) })
    await run('a', '1.0', { fieldsOf: costing(2) })
    expect(await compare('a@1.0')).toMatchObject({ verdict: 'regression', runs: [{ base: entry.harness.run_id }] })
  })

  test('a release on another browser is no release of the stack alone', async ({ run, draw, compare }) => {
    await run('a@1.0+7', '1.0+7')
    await run('a@1.1+panda', '1.1+3.0', { fieldsOf: failing(6) })
    await run('a+panda', '1.2+3.0')
    expect((await draw()).trends).toMatchObject([
      { name: 'a', releases: [{ passes: 12 }] },
      { name: 'a+panda', releases: [{ passes: 6 }, { passes: 12 }] },
    ])
    expect(await compare('a+panda@1.1+3.0')).toMatchObject({ verdict: 'pass', arms: [{ base_version: '1.1+3.0' }] })
  })

  test('releases go by version, and a step names the tasks and tools that changed', async ({
    run,
    draw,
    compare,
    workspace,
  }) => {
    const open = { name: 'open' }
    await run('a@0.9.0', '0.9.0', { fieldsOf: failing(1) })
    await run('a', '0.10.0', {
      fieldsOf: (task) => (task === 5 ? { outcome: 'wrong' } : {}),
      probe: { tools_catalog: [{ ...open, description: 'Opens a page' }, { name: 'drag' }] },
    })
    expect((await compare('a@0.9.0')).arms[0].tools).toHaveLength(2)
    expect(workspace.read('compare.md')).toMatch(/\| drag \| added \| – \| 5 \| \+5 \|/)
    await run('a@0.10.0-rc.1', '0.10.0-rc.1', { fieldsOf: failing(1) })

    const { trends, leaderboards } = await draw()
    expect(trends.map(({ releases }) => releases.map(({ version }) => version))).toEqual([
      ['0.9.0', '0.10.0-rc.1', '0.10.0'],
    ])
    expect(trends[0].releases[2].step).toMatchObject({ broke: ['task-5'], mended: ['task-0'], whole: true })
    expect(workspace.read('output/history.html')).toMatch(/Tools that grew: open[^]*Tools added: drag \(\+5\)/)
    expect(leaderboards[0].stacks).toMatchObject([{ stack: 'a', version: '0.10.0' }])
    expect(workspace.read('output/badges/a-scripted-correct.svg')).toContain('11/12 correct')
  })

  test.for([
    ['a changed playbook', { change: ({ tasks }) => (tasks[0].script_sha256 = 'new') }, 11, /1 task that changed/],
    ['other scoring', { change: ({ harness }) => (harness.scoring_version = 3) }, 0, /version 3 of the rules/],
    ['a changed dialect', { probe: { dialect_code_sha256: 'new' } }, 0, /dialect/],
  ])("%s is not the stack's doing", async ([, options, shared, reason], { run, draw }) => {
    await run('a', '1.0')
    await run('a', '2.0', Object.assign({ fieldsOf: failing(1) }, options))
    const { step } = (await draw()).trends[0].releases[1]
    expect(step).toMatchObject({ shared, whole: false, broke: [], not_joined: [expect.stringMatching(reason)] })
  })

  test("a chart's arrow never spans releases that ran other tasks", async ({ run, draw, workspace }) => {
    const caption = async () => {
      await draw()
      return /<figcaption>Correct <b>(.*?)</.exec(workspace.read('output/history.html'))[1]
    }
    await run('a', '1.0', { tasks: 2 })
    await run('a', '2.0', { fieldsOf: failing(6) })
    expect(await caption()).toBe('50%')
    await run('a', '3.0', { fieldsOf: failing(3) })
    expect(await caption()).toBe('50% → 75%')
  })

  test('time never joins across machines', async ({ run, draw, compare }) => {
    await run('a', '1.0')
    await run('b', '1.0')
    await run('c', '1.0', { change: onOtherMachine })
    await run('a', '2.0', { fieldsOf: () => ({ duration_ms: 2000 }) })
    await run('a', '3.0', { change: onOtherMachine })
    const { arms, notes } = await compare('a@1.0')
    expect(arms[0].measures.map(({ kind }) => kind)).not.toContain('time')
    expect(notes.join()).toContain('another machine')

    const { trends, leaderboards } = await draw()
    const [board] = leaderboards
    const time = column(board, 'Time')
    expect(trends[0].releases.map(({ step }) => step?.ratios[time])).toEqual([undefined, expect.closeTo(2), null])
    expect(standing(board.views[0], ({ costs }) => costs[time].value)).toEqual({ a: 1000, b: null, c: 1000 })
  })
})

describe('the leaderboard', () => {
  test('stacks of separate runs are ranked, and those that cannot be told apart share a rank', async ({
    run,
    draw,
  }) => {
    await run('best', '1', { tasks: 30, fieldsOf: costing(2) })
    await run('near', '1', { tasks: 30, fieldsOf: (task) => costing(1, failing(1)(task))(task) })
    await run('poor', '1', { tasks: 30, fieldsOf: (task) => costing(1.001, failing(15)(task))(task) })
    const history = await draw()
    const [{ views }] = history.leaderboards
    expect(standing(views[0])).toEqual({ best: 1, near: 1, poor: 3 })
    // Its median is higher than near's, only because it solved the dearer tasks.
    expect(standing(views[0], ({ costs }) => costs[0].rank)).toEqual({ best: 3, near: 1, poor: 1 })
    expect(historyText(history)).toMatch(/=1 +best 1 +30\/30[^]*=1 +near[^]*\n3 +poor/)
    const filtered = views.find(({ set, ability }) => set === 'forms' && ability === 'frames')
    expect(standing(filtered, ({ passes, runs }) => [passes, runs])).toEqual({
      best: [5, 5],
      near: [5, 5],
      poor: [3, 5],
    })
  })

  test('a stack that ran fewer tasks, or other ones, is not ranked with those that ran them all', async ({
    run,
    draw,
  }) => {
    for (const stack of ['a', 'b', 'c']) await run(stack, '1', { fieldsOf: failing(1) })
    await run('few', '1', { tasks: 3 })
    await run('reseeded', '1', { change: ({ tasks }) => (tasks[4].script_sha256 = 'other seed') })
    const [{ views }] = (await draw()).leaderboards
    expect(standing(views[0])).toEqual({ a: 1, b: 1, c: 1, few: null, reseeded: null })
    expect(standing(views[0], ({ tasks }) => tasks)).toMatchObject({ few: 3, reseeded: 11 })
    expect(views.find(({ shared }) => shared)).toMatchObject({ tasks: 3 })
  })

  test('a model that had fewer turns on one stack is not ranked there', async ({ run, draw }) => {
    const options = (max_turns) => ({
      fieldsOf: () => ({ model: 'm' }),
      change: ({ harness }) => Object.assign(harness.run_config, { max_turns }),
    })
    for (const [stack, turns] of Object.entries({ a: 120, b: 120, c: 5 })) await run(stack, '1', options(turns))
    expect(standing((await draw()).leaderboards[0].views[0])).toEqual({ a: 1, b: 1, c: null })
  })

  test('a task that we lose in a later run keeps its result, and a badge counts as the board does', async ({
    run,
    draw,
    workspace,
  }) => {
    const change = ({ tasks }) => (tasks[11].chance = 0.5)
    await run('a', '1', { change, fieldsOf: failing(1) })
    await run('a', '1', { change, fieldsOf: (task) => (task === 0 ? { outcome: 'harness_error' } : {}) })
    expect((await draw()).leaderboards[0].views[0].rows).toMatchObject([{ passes: 10, runs: 11, ungraded: 0 }])
    expect(workspace.read('output/badges/a-scripted-correct.svg')).toContain('10/11 correct')
  })

  test('a stack that lost its hard tasks through us is not ranked by the easy ones', async ({ run, draw }) => {
    const losing = (count) => ({ fieldsOf: (task) => (task < count ? { outcome: 'harness_error' } : {}) })
    await run('a', '1', losing(4))
    await run('b', '1', losing(2))
    await run('c', '1', losing(1))
    await run('d', '1', { fieldsOf: failing(4) })
    const [{ rows }] = (await draw()).leaderboards[0].views
    expect(rows.map(({ stack, rank }) => `${stack} ${rank}`)).toEqual(['c 1', 'd 1', 'b null', 'a null'])
  })

  test('a view has no time if some of its tasks ran side by side', async ({ run, draw }) => {
    await run('a', '1', { fieldsOf: (task) => ({ contended: task % 2 === 1 }) })
    const [board] = (await draw()).leaderboards
    const timeOf = (set) => board.views.find((view) => view.set === set).rows[0].costs[column(board, 'Time')].value
    expect([null, 'core', 'forms'].map(timeOf)).toEqual([null, 1000, null])
  })

  test('models stand apart, a learned dialect is marked, and what we lost or guessing passes is in no rate', async ({
    run,
    draw,
  }) => {
    const lost = { outcome: 'harness_error', outcome_reason: 'not_learned' }
    await run('a', '1', { fieldsOf: () => ({ model: 'm' }) })
    await run('b', '1', {
      fieldsOf: (task) => (task < 2 ? lost : {}),
      probe: { dialect_origin: 'learned' },
      change: ({ tasks }) => (tasks[11].chance = 0.5),
    })
    expect((await draw()).leaderboards).toMatchObject([
      {
        scripted: true,
        stacks: [{ stack: 'b', learned_dialect: true, investigation: true }],
        views: { 0: { rows: [{ passes: 9, runs: 9, ungraded: 2 }] } },
      },
      { player: 'chat-loop · m', scripted: false, stacks: [{ stack: 'a', learned_dialect: false }] },
    ])
  })
})

describe('entries', () => {
  test.for(SUITES.filter(({ file }) => readdirSync(FORMAT_1).includes(file)))(
    'one of $id holds all that compare reads',
    async (suite) => {
      const { entry } = await entryFor(suite, FORMAT_1)
      const essence = ({ arms }) =>
        arms.map(({ names, version, steady, cases, costs }) => [
          [names, version, steady],
          [...cases].map(([name, { passes, runs }]) => `${name} ${passes}/${runs}`).sort(),
          costs.map(({ name, values, runs }) => [name, values, runs]),
        ])
      const direct = essence((await suite.publisher()).sideOf(FORMAT_1, suite.file))
      expect(direct.length).toBeGreaterThan(0)
      expect(essence(sideIn(JSON.parse(JSON.stringify(entry))))).toEqual(direct)
    },
  )

  test('an edited or unfinished one is left out and named, and a reformatted one stands', async ({
    run,
    draw,
    workspace,
  }) => {
    const [edited, reformatted] = [await run('a', '1', { fieldsOf: failing(1) }), await run('b', '1')]
    const unfinished = await run('c', '1', { change: ({ harness }) => (harness.complete = false) })
    workspace.write(`output/history/${edited.id}.json`, edited.text.replace('[0,1]', '[1,1]'))
    workspace.write(`output/history/${reformatted.id}.json`, JSON.stringify(reformatted.entry, null, 2))
    expect(await draw()).toMatchObject({
      entries: 1,
      left_out: [
        { id: edited.id, reason: expect.stringContaining('has changed') },
        { id: unfinished.id, reason: expect.stringContaining('cells') },
      ],
    })
  })

  test('a writer that is overtaken while it draws, draws again', async ({ run, workspace }) => {
    await run('a', '1')
    const { id, text } = await run('b', '1', { output: 'other' })
    const drawing = drawHistory(workspace.path('output'))
    workspace.write(`output/history/${id}.json`, text)
    await drawing
    expect(workspace.json('output/history.json').entries).toBe(2)
  })

  test("a folder of the first release is taken in whole, by today's rules, and is not written to", async ({
    workspace,
    draw,
    compare,
  }) => {
    cpSync(FORMAT_1, workspace.path('old'), { recursive: true })
    const files = () => readdirSync(workspace.path('old'), { recursive: true })
    const before = files()
    const take = () => takeIn([workspace.path('old')], workspace.path('output'))
    expect(await take()).toEqual({ added: 5, problems: [] })
    expect(await take()).toEqual({ added: 0, problems: [] })
    expect(files()).toEqual(before)
    const { entries, leaderboards } = await draw()
    expect(entries).toBe(5)
    expect(leaderboards[0].views[0].rows[0].costs[0].value).toBe((35_757 + 40_271) / 2)

    for (const id of entryIds(workspace.path('output'))) workspace.remove(`output/history/${id}.json`)
    cpSync(join(FORMAT_1, 'agentic.json'), workspace.path('output/agentic.json'))
    const { run_id } = workspace.json('old/agentic.json').harness
    expect(await compare(workspace.path(`old/runs/${run_id}`))).toMatchObject({ verdict: 'pass', arms: { length: 2 } })
  })
})
