import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { faults, startModelServer } from '../../support/model-server.ts'
import { paperStack, runsOf } from '../../support/stacks.ts'
import { test } from '../../support/workspace.ts'

const ONE_TASK = { AGENTIC_TASKS: 'restricted-figure', AGENTIC_STACKS: 'paper', AGENTIC_RUNS: '1' }
const GATEWAY = { BASE_URL: '{baseUrl}', TOKEN: '{token}' }
const loop = (id, env = {}, more = {}) => ({
  id,
  command: 'node',
  args: [join(import.meta.dirname, 'loop-agent.mjs'), '{prompt}', '{mcpConfig}'],
  env: { ...GATEWAY, ...env },
  ...more,
})
const fetching = (id, env = {}, more = { ownBrowser: true }) => ({
  id,
  command: 'node',
  args: [join(import.meta.dirname, 'fetching-agent.mjs')],
  env,
  ...more,
})
const inline = (id, code) => ({ id, command: 'node', args: ['-e', code, '{prompt}'], ownBrowser: true })

async function run(workspace, agents, env = {}, options = {}) {
  workspace.config({ stacks: [paperStack()], agents })
  const result = await workspace.suite('agentic', { ...ONE_TASK, ...env }, options)
  const document = workspace.json('output/agentic.json')
  const of = (id) => document.results.find(({ agent }) => agent === id).run_details[0]
  return { ...result, document, of }
}

describe("a user's agent on a stack", () => {
  test('is counted as a built-in one is', async ({ workspace }) => {
    const { of, exitCode } = await run(
      workspace,
      [loop('mine'), loop('forgetful', { FORGETS: '1' })],
      {
        AGENTIC_AGENTS: 'mine,forgetful,chat-loop',
        AGENTIC_MODEL: 'scripted',
      },
      { report: true },
    )
    const { result_tokens, tools_offered, agent_turns, prompt_sha256, tool_calls } = of('chat-loop')
    for (const id of ['mine', 'forgetful']) {
      expect(of(id)).toMatchObject({ outcome: 'correct', result_tokens, tools_offered, agent_turns, prompt_sha256 })
      expect(of(id)).toMatchObject({ truncated_results: 0, task_tokens_basis: 'gateway', unseen: null })
      expect(of(id).tool_calls).toEqual({ transport: tool_calls.transport, client: null })
      expect(of(id).delivered_text_tokens).toBeGreaterThan(result_tokens)
    }
    expect(of('forgetful').task_tokens).toBeLessThan(of('mine').task_tokens)
    expect(exitCode).toBe(0)
    expect(await workspace.verify()).toEqual({ verified: true, all: expect.any(String) })
  })

  test('does not count if it has another way to the site', async ({ workspace }) => {
    const { of } = await run(
      workspace,
      [
        loop('armed', { EXTRA_TOOL: 'web_fetch' }),
        loop('declared', { EXTRA_TOOL: 'todo' }, { ownTools: ['todo'] }),
        fetching('bypassing', { UNUSED: '{mcpConfig}' }, {}),
      ],
      { AGENTIC_MODEL: 'scripted' },
    )
    expect(of('armed')).toMatchObject({
      outcome_reason: 'other_tools',
      outcome_detail: expect.stringMatching(/ownTools/),
    })
    expect(of('declared').outcome).toBe('correct')
    expect(of('bypassing')).toMatchObject({ outcome: 'harness_error', outcome_reason: 'witnesses_disagree' })
  })
})

describe('an agent with its own browser', () => {
  test('runs under no stack, is graded by the site, and has null for all that was not seen', async ({ workspace }) => {
    const server = await startModelServer({ respond: () => ({ text: 'ANSWER: NOT AVAILABLE' }) })
    const agents = [fetching('counted', GATEWAY), fetching('blind'), fetching('lazy', { STAYS_HOME: '1' })]
    const { document, of, all } = await run(workspace, agents, { ...server.env, AGENTIC_RUNS: '' }, { report: true })

    expect(document.stacks).toEqual([])
    expect(document.summary.map((arm) => [arm.agent, arm.stack, arm.scripted, arm.total_runs])).toEqual([
      ['counted', null, false, 5],
      ['blind', null, false, 5],
      ['lazy', null, false, 5],
    ])
    expect(of('counted')).toMatchObject({ outcome: 'correct', agent_turns: 1, client_tokens: { cached: 600 } })
    expect(of('counted').task_tokens).toBeGreaterThan(200)
    expect(of('blind')).toMatchObject({ outcome: 'correct', task_tokens: null, client_tokens: null })
    expect(of('lazy').rules.map(({ held }) => held)).toEqual([true, false])
    for (const record of runsOf(document)) {
      expect(Object.keys(record).filter((field) => record[field] === 0)).toEqual([])
      expect(record).toMatchObject({ tool_calls: { transport: null }, unseen: expect.stringMatching(/own browser/) })
    }
    for (const arm of document.summary)
      expect(Object.keys(arm).filter((field) => field.includes('_median_') && arm[field] === 0)).toEqual([])

    const report = workspace.read('output/index.html')
    for (const shown of [all, report]) {
      expect(shown).toContain('It brings its own browser')
      expect(shown).not.toMatch(/fixed playbook[ ,]|\b0 (calls|result tokens)/)
    }
    expect(await workspace.verify()).toEqual({ verified: true, all: expect.any(String) })
  })

  test('is blamed as a built-in one is', async ({ workspace }) => {
    const server = await startModelServer({ respond: () => faults.status(500, 'The model fell over') })
    const agents = [
      inline('crashes', 'throw new TypeError("no such page")'),
      inline('hangs', 'setInterval(() => {}, 1000)'),
      inline('lingers', 'console.log("ANSWER: 1"); setInterval(() => {}, 1000)'),
      inline('mute', ''),
      fetching('unserved', GATEWAY),
    ]
    const { of } = await run(workspace, agents, { ...server.env, AGENTIC_TASK_TIMEOUT: '3' })
    expect(agents.map(({ id }) => [of(id).outcome, of(id).outcome_reason, of(id).outcome_detail])).toEqual([
      ['harness_error', 'agent_failed', expect.stringMatching(/code 1\. TypeError: no such page$/)],
      ['timeout', 'deadline', 'no answer within 3 s'],
      ['harness_error', 'agent_failed', expect.stringMatching(/had not exited/)],
      ['blocked', 'no_answer', expect.any(String)],
      ['harness_error', 'model_error', expect.stringMatching(/fell over/)],
    ])
    expect(workspace.leftovers()).toEqual([])
  })

  test('gets the prompt as text', async ({ workspace }) => {
    const prompt = `Say "$(touch pwned)" \`id\` {token} {mcpConfig} $& 'x'; exit 1`
    workspace.write('tasks.json', JSON.stringify([{ id: 'echo', prompt, expect: { text: 'x' } }]))
    const viaShell = {
      id: 'shell',
      command: 'sh',
      args: ['-c', 'printf %s "$P"'],
      env: { P: '{prompt}' },
      ownBrowser: true,
    }
    const { of } = await run(workspace, [inline('direct', 'console.log(process.argv[1])'), viaShell], {
      AGENTIC_TASKS: 'echo',
      WIREBENCH_TASKS_FILE: 'tasks.json',
    })
    for (const id of ['direct', 'shell']) expect(of(id).answer).toContain(prompt)
    expect(workspace.exists('pwned')).toBe(false)
  })
})
