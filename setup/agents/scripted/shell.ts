import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { type Json, stringOf } from '../../base/loose-json.ts'
import { shellLine } from '../../base/shell-line.ts'
import type { McpReply } from '../../dialects/client.ts'
import type { Session } from '../../dialects/dialect.ts'
import { sessionOf } from '../../dialects/session.ts'
import { CUT, unwrap } from '../../witnesses/gateway/delivery.ts'
import type { OfferedTool, ToolResult } from '../../witnesses/gateway/protocols/protocol.ts'
import { commandTool } from '../../witnesses/tap/command-tool.ts'
import { statusOf } from '../../witnesses/tap/content.ts'
import type { Call } from '../../witnesses/tap/conversation.ts'
import type { Shell } from '../agent.ts'

/** Codex hands a command back unfinished after this long at the most. */
const LONGEST_WAIT_MS = 30_000

/** Has the agent call one of its own tools. */
type Use = (name: string, args: Json) => Promise<ToolResult>

type Reply = Pick<McpReply, 'texts' | 'images' | 'isError'>

/** How a model uses one agent's own tools. */
interface Habits {
  loadSkill(shell: Shell): Promise<Reply>
  run(line: string): Promise<Reply>
  read(path: string): Promise<Reply>
}

interface Parts {
  shell: Shell
  offered: OfferedTool[]
  tapped: () => Call[]
  use: Use
}

/** The one tool of a command line, as a model with a shell stands in for it. It loads the skill before its first command. */
export function shellSession({ shell, offered, tapped, use }: Parts): Session {
  const habits = offered.some(({ name }) => name === 'Bash') ? claudeCode(use) : codex(use)
  let skill: Reply | undefined
  const run = async (commands: string[][]): Promise<Reply> => {
    const before = tapped().length
    const reply = await habits.run(commands.map((args) => shellLine([shell.name, ...args])).join('; '))
    const calls = tapped().slice(before)
    if (calls.length < commands.length) throw new Error(`the shell did not run ${shell.name}: ${reply.texts.join()}`)
    return { ...reply, isError: calls.some((call) => statusOf(call) !== 'ok') }
  }
  return sessionOf({
    tools: [commandTool(shell.name)],
    async call(_tool, { args, more = [], read }) {
      skill ??= await habits.loadSkill(shell)
      if (skill.isError) throw new Error(`the agent did not load the skill: ${skill.texts.join()}`)
      const reply = await (read ? habits.read(stringOf(read)) : run([args, ...(more as unknown[])] as string[][]))
      if (!reply.isError && CUT.test(reply.texts.join())) throw new Stuck(`the agent cut the output of ${shell.name}`)
      return { ...reply, structured: null, otherBlocks: 0 }
    },
  })
}

function claudeCode(use: Use): Habits {
  const read = async (path: string): Promise<Reply> => {
    const result = await use('Read', { file_path: path })
    return replyOf(result, unwrap(result).replaceAll(/^ *\d+[\t→]/gm, ''))
  }
  return {
    loadSkill: async ({ name }) => replyOf(await use('Skill', { skill: name })),
    async run(command) {
      const result = await use('Bash', { command })
      const saved = /^<persisted-output>\n.*saved to: (.+)/.exec(unwrap(result))?.[1]
      return saved ? read(saved) : replyOf(result)
    },
    read,
  }
}

function codex(use: Use): Habits {
  const run = async (cmd: string): Promise<Reply> => {
    let result = await use('exec_command', { cmd, yield_time_ms: LONGEST_WAIT_MS })
    let text = unwrap(result)
    for (let id; (id = /^Process running with session ID (\d+)$/m.exec(result.texts.join('\n'))?.[1]);) {
      result = await use('write_stdin', { session_id: Number(id), yield_time_ms: LONGEST_WAIT_MS })
      text += unwrap(result)
    }
    return { ...replyOf(result, text), isError: !/^Process exited with code 0$/m.test(result.texts.join('\n')) }
  }
  return {
    loadSkill: ({ name }) => run(`cat ~/.agents/skills/${name}/SKILL.md`),
    run,
    read: async (path) =>
      /\.(png|jpe?g|webp)$/i.test(path) ? replyOf(await use('view_image', { path })) : run(shellLine(['cat', path])),
  }
}

function replyOf(result: ToolResult, text = unwrap(result)): Reply {
  return { texts: [text], images: result.images.map((data) => ({ data, mimeType: '' })), isError: result.isError }
}
