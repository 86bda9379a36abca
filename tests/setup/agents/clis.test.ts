import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { claudeCodeProgram } from '../../../setup/agents/cli/claude-code.ts'
import { codexProgram } from '../../../setup/agents/cli/codex.ts'
import { programAgent } from '../../../setup/agents/cli/program.ts'
import { agents } from '../../../setup/agents/table.ts'
import { paperStack } from '../../support/stacks.ts'
import { ROOT, test } from '../../support/workspace.ts'
import { CLIS, oneCell } from './one-cell.ts'

/** The real program under another id, with one piece of its arguments or config replaced. */
function misconfigured(program, find, replacement) {
  const id = `${program.id}-${Object.keys(agents).length}`
  const prepare = (job, installed, home) => {
    const command = program.prepare(job, installed, home)
    const config = join(home, 'config.toml')
    if (program === codexProgram) writeFileSync(config, readFileSync(config, 'utf8').replace(find, replacement))
    return { ...command, args: command.args.map((arg) => (arg === find ? replacement : arg)) }
  }
  const agent = programAgent({ ...program, id, prepare })
  agents[id] = async () => agent
  return id
}

const { command, args } = paperStack()
const edited = (FIND, REPLACE) => ({
  id: 'edited',
  command,
  args: [join(ROOT, 'tests/support/editing-stack.ts'), command, ...args],
  env: { FIND, REPLACE },
})
const behindShell = (script) => ({
  id: 'shell',
  command: '/bin/sh',
  args: ['-c', `${script}; exec "$@"`, 'sh', command, ...args],
})

describe('a result that is too large', () => {
  const padded = edited('- Page URL', `${'Some words that make the page long. '.repeat(1800)}\\n- Page URL`)

  test.for(CLIS)('is cut by %s, and the scripted model gives up', async (agent, { workspace }) => {
    const record = await oneCell(workspace, agent, { stack: padded })
    expect(record).toMatchObject({
      outcome: 'gave_up',
      outcome_detail: expect.stringMatching(/the agent cut the result of .*browser_snapshot/),
      truncated_results: 1,
    })
    expect(record.delivered_text_tokens).toBeLessThan(record.text_tokens / 4)
  })

  test.for(['codex-cli', 'chat-loop'])(
    'reaches the model whole through %s with the limits lifted',
    async (agent, { workspace }) => {
      const record = await oneCell(workspace, agent, {
        stack: padded,
        env: { AGENTIC_LIFT_RESULT_LIMITS: '1', AGENTIC_TASKS: 'book-upc-table' },
      })
      expect(record).toMatchObject({ outcome: 'correct', truncated_results: 0, answer_reached_model: true })
      expect(record.delivered_text_tokens).toBeGreaterThanOrEqual(record.text_tokens)
    },
  )
})

test.for([
  [claudeCodeProgram.id, misconfigured(claudeCodeProgram, 'mcp__browser', 'mcp__browser__browser_navigate'), 1],
  [codexProgram.id, misconfigured(codexProgram, '"approve"', '"prompt"'), 0],
])('a tool that %s denies is a divergence', async ([, agent, allowed], { workspace }) => {
  expect(await oneCell(workspace, agent)).toMatchObject({
    outcome: 'blocked',
    outcome_reason: 'permission_denied',
    tool_calls: { transport: allowed, client: allowed + 1 },
    truncated_results: 0,
  })
})

test.for([
  [claudeCodeProgram.id, misconfigured(claudeCodeProgram, '--tools', '--append-system-prompt'), /WebFetch|Bash/],
  [codexProgram.id, misconfigured(codexProgram, '"disabled"', '"live"'), /web_search/],
])('a right answer does not count if %s offered another way to the web', async ([, agent, tool], { workspace }) => {
  const record = await oneCell(workspace, agent)
  expect(record).toMatchObject({ outcome: 'harness_error', outcome_reason: 'other_tools' })
  expect(record.rules.filter(({ held }) => !held)).toEqual([])
  expect(record.tools_offered.other.join()).toMatch(tool)
})

test('a cell does not count if the agent began without the tools', async ({ workspace }) => {
  const agent = misconfigured(codexProgram, 'required = true', 'enabled = false')
  expect(await oneCell(workspace, agent)).toMatchObject({
    outcome: 'harness_error',
    outcome_reason: 'tools_missing',
    tools_offered: { stack: 0, missing: ['browser_navigate', 'browser_snapshot', 'browser_click'] },
  })
})

test.concurrent.for(CLIS)('%s waits for a stack that takes 5 s to start', async (agent, { workspace, expect }) => {
  const stack = behindShell(`[ -e ${workspace.path('planned')} ] && sleep 5`)
  const record = await oneCell(workspace, agent, { stack, afterPlanning: () => workspace.write('planned', '') })
  expect(record).toMatchObject({ outcome: 'correct', tools_offered: { stack: 3, missing: [] } })
  expect(record.time_split_ms.other).toBeGreaterThan(5000)
})

test.for(CLIS)("a stack that dies at its start under %s is the stack's failure", async (agent, { workspace }) => {
  const stack = behindShell(`[ -e ${workspace.path('planned')} ] && exit 9`)
  const record = await oneCell(workspace, agent, { stack, afterPlanning: () => workspace.write('planned', '') })
  expect(record).toMatchObject({ outcome: 'blocked', outcome_reason: 'stack_crashed' })
})

test('Codex cannot route a flattened call that lacks its namespace', async ({ workspace }) => {
  expect(await oneCell(workspace, 'codex-cli', { env: { AGENTIC_LLM_FLATTEN: 'dotted' } })).toMatchObject({
    outcome: 'gave_up',
    outcome_detail: expect.stringContaining('unsupported call'),
    tool_calls: { transport: 0 },
  })
})

test("a stack's footprint is sampled on request", async ({ workspace }) => {
  // By itself, the stand-in can come and go between two samples.
  const stack = behindShell(`"$1" -e 'while (process.cpuUsage().user + process.cpuUsage().system < 400_000);'`)
  const { footprint } = await oneCell(workspace, 'chat-loop', { stack, env: { WIREBENCH_FOOTPRINT: '1' } })
  expect(footprint.cpu_seconds).toBeGreaterThan(0.1)
})
