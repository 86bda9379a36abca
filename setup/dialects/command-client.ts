import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { now, untilAborted } from '../base/clock.ts'
import { commandTool } from '../witnesses/tap/command-tool.ts'
import type { CommandLine } from '../witnesses/tap/connection.ts'
import { contentOf } from '../witnesses/tap/content.ts'
import type { McpClient } from './client.ts'

/** A command line as an agent with no shell has it: one tool, with the skill in place of a server's instructions. */
export function commandClient({ name, skill, call }: CommandLine, signal: AbortSignal): McpClient {
  const tools = [commandTool(name)]
  return {
    revision: null,
    server: null,
    instructions: readFileSync(join(skill, 'SKILL.md'), 'utf8'),
    handshakeAt: now(),
    tools,
    currentTools: tools,
    async call(_tool, args) {
      signal.throwIfAborted()
      const result = await untilAborted(call(args), signal)
      return { ...contentOf(result), isError: result.isError === true }
    },
    read: (uri) => Promise.reject(new Error(`${uri} is a resource, and a command line has none`)),
    close: async () => {},
  }
}
