// The commands that work on finished output folders. One small matrix is measured whole, and again as two shards.
import { appendFileSync, cpSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from 'playwright'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { agenticSchema } from '../../reporters/agentic/schema.ts'
import { ensureChromium, QUIET_FLAGS } from '../../setup/process/chromium.ts'
import { sha256 } from '../../setup/base/hash.ts'
import { UsageError } from '../../setup/base/usage-error.ts'
import { planMerge } from '../../specs/run/merge.ts'
import { PAPER_TASKS, paperStack, runsOf } from '../support/stacks.ts'
import { Workspace } from '../support/user-folder.ts'

const workspace = new Workspace()
const PATIENTLY = { timeout: 90_000 }
const ANOTHER_MACHINE = {
  NODE_OPTIONS: `--import=data:text/javascript,(await%20import('node:os')).default.hostname=()=>'other'`.replaceAll(
    "'",
    '%27',
  ),
}

const published = (folder) => agenticSchema.parse(workspace.json(`${folder}/agentic.json`))
const copyOf = (folder, name) => cpSync(workspace.path(folder), workspace.path(name), { recursive: true })
const edit = (path, change) => workspace.write(path, change(workspace.read(path)))
const stateOf = (folder) =>
  readdirSync(workspace.path(folder), { recursive: true }).map((name) => [
    name,
    statSync(join(workspace.path(folder), name)).mtimeMs,
  ])

beforeAll(async () => {
  workspace.config({
    settings: { stacks: ['paper', 'torn'], tasks: PAPER_TASKS.slice(0, 3) },
    stacks: [
      paperStack('paper', { FAULT: 'corrupt-image', ONLY_ON: 'upc' }),
      paperStack('torn', { FAULT: 'exit', ONLY_ON: 'cheapest' }),
    ],
  })
  const whole = await workspace.command(['agentic', '--output', 'whole', '--jobs', '2'])
  const shards = await Promise.all([
    workspace.suite('agentic', { OUTPUT_DIR: 'one', WIREBENCH_SHARD: '1/2' }),
    workspace.wirebench(['agentic', '--output', 'two', '--shard', '2/2'], ANOTHER_MACHINE),
  ])
  for (const { exitCode, all } of [whole, ...shards]) expect(exitCode, all).toBe(0)
  // Nothing from here on may need the stacks, or the config that names them.
  rmSync(workspace.path('wirebench.config.ts'))
})

afterAll(() => workspace.remove())

describe('merge', () => {
  test('shards grade as the whole run does, and each block names its machine', async () => {
    const { exitCode, all } = await workspace.command(['merge', 'two', 'one', '--output', 'merged'])
    expect(exitCode, all).toBe(0)

    const [whole, merged] = [published('whole'), published('merged')]
    const grades = (document) =>
      runsOf(document).map(({ task, stack, outcome, outcome_reason, answer, tool_calls, payload_total_tokens }) => [
        task,
        stack,
        outcome,
        outcome_reason,
        answer,
        tool_calls,
        payload_total_tokens,
      ])
    expect(grades(merged)).toEqual(grades(whole))
    expect(merged.summary.map(({ outcomes }) => outcomes.correct)).toEqual([3, 2])
    expect(published('one').harness).toMatchObject({ complete: false, recorded_cells: 4 })
    expect(merged.harness).toMatchObject({ complete: true, shard: null, config_sha256: whole.harness.config_sha256 })

    const [two, one] = merged.harness.merged_from.map(({ machine }) => machine.id)
    expect(one).not.toBe(two)
    expect(runsOf(merged).map(({ machine }) => machine)).toEqual([one, two, one, one, two, one])
    expect(merged.comparisons[0].duration_ms.n).toBe(2)
    expect(whole.comparisons[0].duration_ms.verdict).toBe('not_measured')
    expect(workspace.json('merged/publish-readiness.json').gates).toContainEqual(
      expect.objectContaining({ id: 'complete', passed: true }),
    )
  })

  test('missing cells are named, and the run is not valid', async () => {
    const { exitCode, all } = await workspace.command(['merge', 'one', '--output', 'half'])
    expect(exitCode, all).toBe(3)
    expect(all).toMatch(/missing:\n +catalogue-last-page\|1\|torn/)
    expect(published('half').harness.complete).toBe(false)
  })

  test('doubled cells and differing configs are refused, and nothing is written', async () => {
    expect(() => planMerge('agentic', workspace.path('whole'), workspace.path('two'))).toThrow(
      expect.objectContaining({
        constructor: UsageError,
        message: expect.stringMatching(/doubled[^]*catalogue-last-page\|1\|paper\|scripted in \S+\/whole and \S+\/two/),
      }),
    )

    copyOf('two', 'reseeded')
    edit(`reseeded/runs/${published('two').harness.run_id}/plan.json`, (plan) =>
      plan.replaceAll('"seed": 1', '"seed": 2'),
    )
    const differing = await workspace.command(['merge', 'one', 'reseeded', '--output', 'refused'])
    expect(differing).toMatchObject({ exitCode: 2, all: expect.stringContaining('seed: 1 against 2') })
    expect(workspace.exists('refused')).toBe(false)
  })
})

describe('verify', () => {
  test('passes on a folder that was moved, trusts no token cache, and writes nothing', async () => {
    copyOf('whole', 'moved')
    edit(`moved/runs/${published('whole').harness.run_id}/token-cache`, (cache) => cache.replaceAll(/ \d+ /g, ' 1 '))
    const before = stateOf('moved')
    const { exitCode, all } = await workspace.wirebench(['verify', 'moved'])
    expect(exitCode, all).toBe(0)
    expect(all).toMatch(
      /✓ evidence: 6 sealed cells[^]*✓ agentic.json[^]*✓ summary.md[^]*does not show that the evidence is genuine/,
    )
    expect(stateOf('moved')).toEqual(before)
    expect(readdirSync(workspace.tmp).filter((name) => name.includes('verify'))).toEqual([])
  })

  test('names each number, each evidence file and each report file that was altered', async () => {
    copyOf('whole', 'altered')
    const document = workspace.json('altered/agentic.json')
    document.results[0].run_details[0].text_tokens = 7
    workspace.write('altered/agentic.json', JSON.stringify(document))
    const { evidence } = runsOf(document).at(-1)
    appendFileSync(workspace.path(`altered/${evidence}/tap.jsonl`), '\n')
    rmSync(workspace.path(`altered/${evidence}/site.jsonl`))
    const gone = runsOf(document).at(-2).evidence
    rmSync(workspace.path(`altered/${gone}`), { recursive: true })
    edit('altered/summary.md', (summary) => `${summary}Best ever.\n`)
    rmSync(workspace.path('altered/versions.json'))

    const { verified, all } = await workspace.verify('altered')
    expect(verified, all).toBe(false)
    expect(all).toMatch(
      /results\[paper · scripted · book-upc-table\]\.run_details\[run 1\]\.text_tokens is 7, and the evidence gives \d{3,}/,
    )
    expect(all).toContain(`${evidence}/tap.jsonl was altered`)
    expect(all).toContain(`${evidence}/site.jsonl is missing`)
    expect(all).toContain(`${gone} is missing`)
    expect(all).toMatch(/✗ summary.md\n +Line \d+ has/)
    expect(all).toMatch(/✗ versions.json\n +It is missing/)
  })

  test('fails without the evidence', async () => {
    copyOf('whole/agentic.json', 'bare/agentic.json')
    expect(await workspace.command(['verify', 'bare'])).toMatchObject({
      exitCode: 1,
      all: expect.stringMatching(/its evidence, runs\/\S+, is not here/),
    })
  })
})

test('a cell that got another prompt gives exit 3', async () => {
  copyOf('whole', 'prompted')
  const cell = `prompted/${runsOf(published('whole'))[0].evidence}`
  const before = sha256(workspace.read(`${cell}/cell.json`))
  edit(`${cell}/cell.json`, (text) => text.replace('"prompt": "', '"prompt": "Hint: '))
  edit(`${cell}/seal.json`, (seal) => seal.replace(before, sha256(workspace.read(`${cell}/cell.json`))))
  expect(await workspace.suite('agentic', { WIREBENCH_REPLAY: 'latest', OUTPUT_DIR: 'prompted' })).toMatchObject({
    exitCode: 3,
    all: expect.stringContaining('1 cell got another prompt'),
  })
})

test('compare exits 1 on a regression, 0 without one, 3 on half a run and 2 on bad usage', async () => {
  const results = []
  for (const [index, args] of [
    ['whole', 'whole', '--pair', 'paper=torn'],
    ['whole', 'whole', '--pair', 'torn=paper', '--max-token-increase', '500'],
    ['whole', 'one'],
    ['whole', 'whole', '--max-call-increase', 'lots'],
  ].entries())
    results.push(await workspace.command(['compare', ...args, '--output', `compared-${index}`]))
  expect(results.map(({ exitCode }) => exitCode)).toEqual([1, 0, 3, 2])
  expect(workspace.read('compared-0/compare.md')).toContain('| cheapest-mystery-book | broke | 1/1 | 0/1 |')
})

test('export writes a row and a trajectory for each run, and drops those of an earlier export', async () => {
  copyOf('whole', 'exported')
  workspace.write('exported/export/trajectories/stale.json', '{}')
  const { exitCode, all } = await workspace.command(['export', 'exported'])
  expect(exitCode, all).toBe(0)
  expect(all).toContain('investigation')

  const [head, ...rows] = workspace.read('exported/export/runs.csv').split(/\n(?=\d{8}T)/)
  const runs = runsOf(published('whole'))
  const row = Object.fromEntries(head.split(',').map((name, column) => [name, rows[0].split(',')[column]]))
  expect(rows).toHaveLength(6)
  expect(row).toMatchObject({
    task: 'book-upc-table',
    correct: 'true',
    text_tokens: String(runs[0].text_tokens),
    client_input_tokens: '',
  })
  expect(workspace.exists('exported/export/trajectories/stale.json')).toBe(false)

  const { steps, ...trajectory } = workspace.json(`exported/export/${row.trajectory}`)
  expect(trajectory).toMatchObject({
    schema_version: 'ATIF-v1.8',
    agent: { name: 'scripted' },
    final_metrics: { total_steps: steps.length },
  })
  expect(steps.map(({ step_id }) => step_id)).toEqual(steps.map((_, index) => index + 1))
  expect(steps[0]).toMatchObject({ source: 'user', message: expect.stringContaining('UPC') })
  expect(steps.slice(1, -1).map((step) => step.tool_calls[0].function_name)).toEqual(
    runs[0].steps.map(({ tool }) => tool),
  )
  expect(steps.at(-1)).toMatchObject({ source: 'agent', llm_call_count: 0, message: runs[0].answer })
  const [text, image] = steps.at(-2).observation.results[0].content
  expect(text.text).toContain(runs[0].expected)
  expect(workspace.read(`exported/export/trajectories/${image.source.path}`)).toBe('not an image')
})

test('ui shows a finished run, and writes nothing', async () => {
  const before = stateOf('whole')
  const running = workspace.wirebench(['ui', 'whole'])
  let output = ''
  running.all.on('data', (data) => (output += data))
  onTestFinished(() => void running.kill('SIGINT'))
  await expect.poll(() => output, PATIENTLY).toContain('Ctrl-C ends it')

  const browser = await chromium.launch({
    executablePath: await ensureChromium(await workspace.settings()),
    args: QUIET_FLAGS,
  })
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } })
  page.setDefaultTimeout(PATIENTLY.timeout)
  await page.goto(/http:\/\/localhost:\S+/.exec(output)[0])
  await page.getByText('torn · scripted').first().click()
  await page.getByText('stored', { exact: true }).waitFor()
  await page
    .getByText(/1\. browser_navigate/)
    .first()
    .waitFor()

  const { results } = workspace.json('whole/agentic.json')
  const times = results.flatMap(({ run_details }) => run_details.map(({ duration_ms }) => Math.round(duration_ms)))
  const shown = await page.locator('.item-wrapper', { hasText: 'torn · scripted' }).first().innerText()
  expect(times).toContain(Number(/(\d+)ms/.exec(shown)[1]))

  running.kill('SIGINT')
  expect((await running).exitCode).toBe(130)
  expect(stateOf('whole')).toEqual(before)
})
