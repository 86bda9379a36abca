import { existsSync } from 'node:fs'
import { beforeEach, describe, expect, test } from 'vitest'
import { callStack } from '../../cli/call/call-stack.ts'
import { whyNoSandbox } from '../../setup/process/hiding.ts'
import { resultsIn } from '../../setup/witnesses/gateway/delivery.ts'
import { protocols } from '../../setup/witnesses/gateway/protocols/table.ts'
import { startModelServer } from '../support/model-server.ts'
import { ROOT, Workspace } from '../support/user-folder.ts'

const CLIS = ['claude-code-cli', 'codex-cli']

let workspace
beforeEach(() => {
  workspace = new Workspace()
  return () => workspace.remove()
})

async function runsOf(env) {
  const { exitCode, all } = await workspace.suite('agentic', { AGENTIC_RUNS: '1', ...env }, { report: true })
  expect(exitCode, all).toBe(0)
  const { results } = workspace.json('output/agentic.json')
  return Object.fromEntries(results.map(({ agent, run_details }) => [agent, run_details[0]]))
}

/** A stand-in for a real model. It gives an agent's shell each line in turn, and keeps what came back. */
async function modelThatTypes(linesFor) {
  const heard = {}
  const { env } = await startModelServer({
    respond({ protocol: id, body }) {
      const url = /http:\/\/127[\w.:]+\/restricted-figure\//.exec(JSON.stringify(body))?.[0]
      if (!url) return undefined
      const results = resultsIn(protocols[id], body[protocols[id].conversation])
      heard[id] = results.map(({ texts }) => texts.join('\n'))
      const line = linesFor(url)[results.length]
      if (!line) return { text: 'ANSWER: NOT AVAILABLE' }
      return id === 'messages'
        ? { name: 'Bash', args: { command: line } }
        : { name: 'exec_command', args: { cmd: line } }
    },
  })
  const run = { AGENTIC_STACKS: 'agent-browser-cli', AGENTIC_TASKS: 'restricted-figure', AGENTIC_AGENTS: CLIS.join() }
  return { env: { ...env, ...run }, heard }
}

test('Claude Code loads the skill of playwright-cli and reads its saved snapshots, and all of it is counted', async () => {
  const { 'claude-code-cli': run } = await runsOf({
    AGENTIC_STACKS: 'playwright-cli',
    AGENTIC_TASKS: 'restricted-figure',
    AGENTIC_AGENTS: 'claude-code-cli',
    AGENTIC_MODEL: 'scripted',
  })
  expect(run).toMatchObject({ outcome: 'correct', task_tokens_basis: 'gateway' })
  const [skill, open, snapshot] = run.steps
  expect([skill.tool, open.tool, snapshot.tool]).toEqual(['Skill', 'playwright-cli', 'Read'])
  expect(skill.result_tokens).toBeGreaterThan(3000)
  expect(snapshot.result_tokens).toBeGreaterThan(50)
  expect(run.shim_ms).toBeGreaterThan(0)
  expect(run.duration_ms + run.shim_ms).toBeCloseTo(workspace.json(`output/${run.evidence}/cell.json`).duration_ms)
  expect(workspace.leftovers()).toEqual([])
  const { verified, all } = await workspace.verify()
  expect(verified, all).toBe(true)
}, 120_000)

test('the other agents solve a form on agent-browser-cli, and the derived tokens are those of chat-loop', async () => {
  const runs = await runsOf({
    AGENTIC_STACKS: 'agent-browser-cli',
    AGENTIC_TASKS: 'form-contact',
    AGENTIC_AGENTS: 'scripted,chat-loop,codex-cli',
    AGENTIC_MODEL: 'scripted',
  })
  for (const { outcome, outcome_detail } of Object.values(runs)) expect(outcome, outcome_detail).toBe('correct')
  expect(runs.scripted.task_tokens / runs['chat-loop'].task_tokens).toBeCloseTo(1, 1)
  expect(runs['codex-cli'].tool_calls.transport).toBe(runs.scripted.tool_calls.transport + 1)
  expect(workspace.leftovers()).toEqual([])
}, 120_000)

test('wirebench call reads the page as the command left it', async () => {
  const lines = []
  const url = 'data:text/html,<button onclick="this.textContent=`Done`">Go</button>'
  const request = { stack: 'playwright-cli', tool: 'click', json: '["e2"]', url }
  await callStack(request, await workspace.settings(), (text) => lines.push(text))
  expect(lines.at(-1)).toMatch(/^button "Done"/)
}, 60_000)

describe('a real model', () => {
  test('gets no shell without the flag', async () => {
    const { env, heard } = await modelThatTypes(() => ['true'])
    await expect(workspace.suite('agentic', { ...env, AGENTIC_AGENTS: 'codex-cli' })).rejects.toThrow('--allow-shell')
    expect(heard).toEqual({})
  }, 60_000)

  test('that fetches the site with no browser is not correct, though its answer is right', async () => {
    const { env } = await modelThatTypes((url) => [`curl -s ${url} || node -e 'fetch("${url}")'`])
    const runs = await runsOf({ ...env, AGENTIC_ALLOW_UNSANDBOXED_SHELL: '1' })
    for (const agent of CLIS) expect(runs[agent]).toMatchObject({ correct: false, outcome_reason: 'no_browser' })
    expect(workspace.read('output/agentic.json')).toContain('had no sandbox')
  }, 60_000)

  test("in the sandbox drives the browser, and reaches neither the truth, the site nor the user's files", async (context) => {
    const problem = await whyNoSandbox()
    context.skip(problem !== undefined, problem)
    const secret = workspace.write('output/earlier.txt', 'the-truth')
    const { env, heard } = await modelThatTypes((url) => [
      `agent-browser open ${url}`,
      'agent-browser get url',
      `cat ${secret} ${workspace.path('output')}/runs/*/plan.json ${ROOT}/{,dist/}fixtures/site.?s`,
      `cat ${ROOT}/tests/compatibility/data/*/runs/*agentic*/plan.json | grep -m1 truth`,
      `agent-browser open file://${secret}; agent-browser get text body`,
      `node -e 'fetch("${url}")'; touch ${workspace.path('written')}`,
    ])
    const runs = await runsOf({ ...env, AGENTIC_ALLOW_SHELL: '1' })
    for (const results of [heard.messages, heard.responses]) {
      expect(results).toHaveLength(6)
      expect(results[1]).toContain('/restricted-figure/')
      expect(results.join()).not.toMatch(/the-truth|"truth"|class Site/)
    }
    for (const agent of CLIS) expect(runs[agent].outcome_reason).not.toBe('no_browser')
    expect(existsSync(workspace.path('written'))).toBe(false)
    expect(workspace.leftovers()).toEqual([])
  }, 120_000)
})
