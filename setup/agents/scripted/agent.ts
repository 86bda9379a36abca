import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { describeBuild } from '../../evidence/environment.ts'
import { now } from '../../base/clock.ts'
import type { McpClient } from '../../dialects/client.ts'
import { sessionOf } from '../../dialects/session.ts'
import { type Agent, type AgentJob, type AgentResult, emptyClaim, noHandshake } from '../agent.ts'
import type { DriverOptions } from '../../dialects/driver.ts'
import { play } from '../../dialects/play.ts'
import type { Stop } from '../../witnesses/stop.ts'
import { openStack } from '../../dialects/open.ts'

export const scripted: Agent = scriptedAgent('scripted', {})
export const scriptedPerField: Agent = scriptedAgent('scripted-per-field', { perField: true })

function scriptedAgent(id: string, options: DriverOptions): Agent {
  return {
    id,
    decides: 'playbook',
    protocol: null,
    install: async () => describeBuild().version,
    run: (job) => run(job, options),
  }
}

/** Plays the playbook as an MCP client. Each call counts as one turn, and so does the answer. */
async function run(
  { prompt, connection, script, scope, settings, signal }: AgentJob,
  options: DriverOptions,
): Promise<AgentResult> {
  if (!connection || !script)
    throw new Error('A scripted agent needs a stack with a dialect, and a task with a playbook')
  const claim = emptyClaim()
  let client: McpClient
  try {
    client = (await openStack({ connection, scope, signal })).client
  } catch (error) {
    return { claim, stop: noHandshake(error), prompt, endedAt: now() }
  }

  let limit: Stop | undefined
  const call: McpClient['call'] = async (tool, args) => {
    if (claim.calls.length >= settings.maxTurns) throw new Stuck('out of turns')
    signal.throwIfAborted()
    claim.calls.push(tool)
    return client.call(tool, args)
  }
  try {
    const { reply, stop } = await play(script, sessionOf({ tools: client.currentTools, call }), options)
    if (claim.calls.length >= settings.maxTurns) {
      limit = { outcome: 'timeout', reason: 'turn_limit', detail: `no answer within ${settings.maxTurns} turns` }
    }
    const answered = !limit && !signal.aborted
    const turns = claim.calls.length + Number(answered)
    return { claim: { ...claim, reply: answered ? reply : null, turns }, stop: limit ?? stop, prompt, endedAt: now() }
  } finally {
    await client.close()
  }
}
