import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { agenticSchema } from '../../reporters/agentic/schema.ts'
import { faults, startModelServer } from '../support/model-server.ts'
import { paperStack, runsOf } from '../support/stacks.ts'
import { startedOnce } from '../support/started-once.ts'
import { test } from '../support/workspace.ts'

const TOKEN = 'model-token-c41f7a'

/** chat-loop on the browserless stack: two baselines, and then each run is a cell of one turn. */
function runAgainst(workspace, server, env) {
  workspace.config({ stacks: [paperStack()] })
  const plan = { AGENTIC_AGENTS: 'chat-loop', AGENTIC_STACKS: 'paper', AGENTIC_TASKS: 'book-upc-table' }
  return workspace.suite('agentic', { ...server.env, ...plan, ...env }, { report: true })
}

function evidenceFiles(workspace, pattern) {
  const entries = globSync(pattern, { cwd: workspace.dir, withFileTypes: true })
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
}

test('the scripted model fills in a form through all three agents, on both real servers', async ({ workspace }) => {
  // Each agent starts Playwright MCP itself, which shows that nothing is left behind.
  workspace.config({ stacks: [{ id: 'devtools', ...(await startedOnce(workspace, 'chrome-devtools')) }] })
  const { exitCode, all } = await workspace.suite('agentic', {
    AGENTIC_STACKS: 'playwright,devtools',
    AGENTIC_MODEL: 'scripted',
    AGENTIC_AGENTS: 'claude-code-cli,codex-cli,chat-loop',
    AGENTIC_TASKS: 'quote-form-submit',
  })
  expect(exitCode, all).toBe(0)
  expect(all).toContain('Plan: 15 cells (1 task × 6 arms × 1 run, and 9 baselines).')

  const document = agenticSchema.parse(workspace.json('output/agentic.json'))
  expect(document.harness).toMatchObject({ prompt_identity_verified: true, run_config: { result_limits: 'default' } })
  expect(document.summary.map(({ scripted, correct_rate }) => scripted && correct_rate)).toEqual(Array(6).fill(1))
  for (const run of runsOf(document)) {
    expect(run).toMatchObject({
      tool_calls: { client: run.tool_calls.transport },
      agent_turns: run.tool_calls.transport + 1,
      prompt_sha256: document.tasks[0].prompt_sha256,
      tools_offered: { stack: document.stacks.find(({ id }) => id === run.stack).tool_count, missing: [] },
      truncated_results: 0,
      answer_reached_model: true,
      client_tokens: null,
    })
  }
  expect(workspace.leftovers()).toEqual([])
})

test('errors in a row stop the run, and a resume finishes it, keeping the attempts and no token', async ({
  workspace,
}) => {
  let broken = true
  // The call is in the baseline, whose cost must stay that of its first request.
  const respond = (_, turn) =>
    turn === 2
      ? { name: 'browser_snapshot', args: {} }
      : broken && turn > 4 && faults.status(500, `no slot for the key ${TOKEN}`)
  const server = await startModelServer({ token: TOKEN, respond })
  const first = await runAgainst(workspace, server, { AGENTIC_RUNS: '5' })
  expect(first.exitCode, first.all).toBe(3)
  expect(first.all).toMatch(
    /The run stopped: 3 harness errors in a row.*HTTP 500: no slot.*1 of 7 cells have no evidence/,
  )

  broken = false
  const second = await runAgainst(workspace, server, { AGENTIC_RUNS: '5', WIREBENCH_RESUME: '1' })
  expect(second.exitCode, second.all).toBe(0)
  const document = workspace.json('output/agentic.json')
  expect(runsOf(document).map(({ attempt }) => attempt)).toEqual([1, 2, 2, 2, 1])
  expect(document.baseline).toMatchObject([
    { client_tokens: { input: 400, cached: 600, output: 7 }, connection_tokens: 0 },
  ])
  const written = [first.all, second.all, ...evidenceFiles(workspace, 'output/**')].join()
  expect(written).toContain('no slot for the key [redacted]')
  expect(written).not.toContain(TOKEN)
})

test('after a 429 it waits as told and measures the cell afresh, and a budget stops it part-way', async ({
  workspace,
}) => {
  const server = await startModelServer({
    respond: (_, turn) => turn === 3 && faults.status(429, 'slow down', { 'retry-after': '2' }),
  })
  const { exitCode, all } = await runAgainst(workspace, server, { AGENTIC_RUNS: '3', WIREBENCH_MAX_TOKENS: '3000' })
  expect(exitCode, all).toBe(3)
  expect(all).toMatch(/The run stopped: 3021 model tokens were used.*2 of 5 cells have no evidence.*--resume/)
  expect(server.requests).toHaveLength(4)
  expect(server.requests[3].at - server.requests[2].at).toBeGreaterThanOrEqual(2000)
  expect(runsOf(workspace.json('output/agentic.json'))).toMatchObject([{ outcome: 'wrong', attempt: 2 }])
  expect(evidenceFiles(workspace, 'output/runs/*/cells/book*/1/cell.json').join()).toContain('rate_limited')
})
