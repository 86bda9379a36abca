import { type Json, objectOf, objectsOf, parseJson, stringOf } from '../../../setup/base/loose-json.ts'
import { timesRun } from '../../../setup/base/shell-line.ts'
import { CUT, resultsIn, unwrap } from '../../../setup/witnesses/gateway/delivery.ts'
import type { ToolResult } from '../../../setup/witnesses/gateway/protocols/protocol.ts'
import { protocols } from '../../../setup/witnesses/gateway/protocols/table.ts'
import type { RecordedTurn } from '../../../setup/witnesses/gateway/record.ts'
import { contentOf, statusOf } from '../../../setup/witnesses/tap/content.ts'
import type { Call, Conversation } from '../../../setup/witnesses/tap/conversation.ts'
import { total } from './payload.ts'

/** Claude Code hands over a skill in a message of its own, after the call that asked for it. */
const SKILL_TEXT = /^Base directory for this skill/
/** What the agents add to a command's output. */
const AGENTS_OWN = /^(Exit code \d+|\(Bash completed with no output\))$/

/**
 * The calls of an agent that has a shell, one for each that its model made, as with a server. One that ran `command` holds what
 * the tap saw it print. Any other, such as one that read a skill or a saved snapshot, holds what the gateway saw come back.
 */
export function withShellCalls(tapped: Conversation, turns: RecordedTurn[], command: string): Conversation {
  const left = [...tapped.calls]
  const conversation: Conversation = { ...tapped, calls: [], reads: [] }
  for (const [index, turn] of turns.entries()) {
    const next = turns[index + 1]
    const ran = left.splice(0, left.filter(({ sentAt }) => sentAt < (next?.t ?? Infinity)).length)
    const results = next ? resultsOf(next) : []
    const asked = turn.reply.calls.map(({ name, arguments: text }) => {
      const args = objectOf(parseJson(text))
      return { name, args, runs: timesRun(command, stringOf(args.command ?? args.cmd)) }
    })
    // A loop or a script runs it more often than its line says.
    const takesRest = Math.max(
      0,
      asked.findLastIndex(({ runs }) => runs > 0),
    )
    for (const [at, { name, args, runs }] of asked.entries()) {
      const own = ran.splice(0, at === takesRest ? Infinity : runs)
      const result = results[at]
      // No witness saw when a call without the command began, so it takes its place in the order.
      const sentAt = Math.max(turn.end, (conversation.calls.at(-1)?.sentAt ?? 0) + 0.001)
      const call = {
        tool: name,
        arguments: args,
        sentAt,
        answeredAt: null,
        result: null,
        error: null,
        bytes: 0,
      }
      if (own.length > 0) {
        conversation.calls.push({ ...call, ...joined(own), tool: command })
        const text = result ? besides(own, unwrap(result)) : ''
        if (text) conversation.reads.push({ ...call, ...joined(own), result: { contents: [{ text }] } })
      } else conversation.calls.push({ ...call, ...(next && result && { answeredAt: next.t, ...delivered(result) }) })
    }
    conversation.calls.push(...ran)
  }
  conversation.calls.push(...left)
  return conversation
}

function resultsOf({ protocol: id, news }: RecordedTurn): ToolResult[] {
  const protocol = protocols[id]
  const items = news.flatMap((message) => protocol.items(message))
  const skills = items.flatMap((item) => (item.kind === 'text' && SKILL_TEXT.test(item.text) ? item.text : []))
  return resultsIn(protocol, news).map((result) =>
    result.texts[0]?.startsWith('Launching skill') ? { ...result, texts: skills.splice(0, 1) } : result,
  )
}

function joined(calls: Call[]): Pick<Call, 'sentAt' | 'answeredAt' | 'result' | 'bytes'> {
  const start = Math.min(...calls.map(({ sentAt }) => sentAt))
  const end = Math.max(...calls.map(({ answeredAt }) => answeredAt ?? Infinity))
  // The time between two commands is the shell's and the shim's.
  const busy = total(calls, ({ sentAt, answeredAt }) => (answeredAt ?? sentAt) - sentAt)
  return {
    sentAt: start,
    answeredAt: end === Infinity ? null : Math.min(end, start + busy),
    result: {
      content: calls.flatMap(({ result }) => objectsOf(result?.content)),
      isError: calls.some((call) => statusOf(call) === 'tool_error'),
    },
    bytes: total(calls, ({ bytes }) => bytes),
  }
}

/** The lines that a call brought and the stack's command did not print, as when it also read a file. */
function besides(calls: Call[], text: string): string {
  if (CUT.test(text)) return ''
  const printed = calls.flatMap(({ result }) => contentOf(result).texts).join('')
  return text
    .split('\n')
    .filter((line) => !printed.includes(line.trim()) && !AGENTS_OWN.test(line))
    .join('\n')
}

function delivered(result: ToolResult): Pick<Call, 'result' | 'bytes'> {
  const text = unwrap(result)
  const content: Json[] = [
    ...(text ? [{ type: 'text', text }] : []),
    ...result.images.map((data) => ({ type: 'image', data })),
  ]
  return { result: { content, isError: result.isError }, bytes: Buffer.byteLength(text + result.images.join('')) }
}

/** A model may itself pipe an output through `head`, so only an agent's mark tells of a cut. */
export function markedCuts(turns: RecordedTurn[]): number {
  return turns.flatMap(resultsOf).filter((result) => CUT.test(unwrap(result))).length
}
