// The peak memory of a command whose one chat-loop cell takes a screenshot on every turn. As a program: screenshots.ts TURNS…
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { streamOf } from '../../../setup/agents/scripted/streams.ts'
import { withPeak } from '../../support/peak-memory.ts'
import { runsOf } from '../../support/stacks.ts'
import { Workspace } from '../../support/user-folder.ts'

/** 400 KB as base64. */
const SHOT_BYTES = 300_000
export const SHOT_MEGABYTES = 0.4

export async function peakWith(workspace, turns) {
  let taken = 0
  const server = createServer((request, response) => {
    let start = ''
    request.on('data', (chunk) => (start ||= chunk.toString()))
    request.on('end', () => {
      const isTask = /Take screenshots/.test(start)
      const move = isTask && taken++ < turns ? { name: 'screenshot', args: {} } : { text: 'ANSWER: OK' }
      response.end(streamOf('chat', move, taken))
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const args = [join(import.meta.dirname, 'camera-stack.mjs')]
  workspace.config({
    stacks: [{ id: 'camera', command: process.execPath, args, env: { SHOT_BYTES: String(SHOT_BYTES) } }],
    tasks: [{ id: 'shots', prompt: 'Take screenshots.', expect: { text: 'OK' } }],
  })
  const { all, megabytes } = await withPeak(workspace, ['agentic'], {
    AGENTIC_BASE_URL: `127.0.0.1:${server.address().port}`,
    AGENTIC_AUTH_TOKEN: 'sk-4f9c2a7e81d3b605',
    AGENTIC_MODEL: 'small',
    AGENTIC_AGENTS: 'chat-loop',
    AGENTIC_STACKS: 'camera',
    AGENTIC_TASKS: 'shots',
    AGENTIC_RUNS: '1',
    AGENTIC_MAX_TURNS: String(turns + 1),
  }).finally(() => server.close())
  const [run] = workspace.exists('output/agentic.json') ? runsOf(workspace.json('output/agentic.json')) : []
  if (!run?.correct || run.image_blocks !== turns)
    throw new Error(`The cell did not take ${turns} screenshots:\n${all}`)
  return { megabytes, seconds: run.duration_ms / 1000 }
}

if (import.meta.main) {
  for (const turns of process.argv.slice(2).map(Number)) {
    const workspace = new Workspace()
    console.log(turns, await peakWith(workspace, turns).finally(() => workspace.remove()))
  }
}
