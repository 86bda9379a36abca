import { isDeepStrictEqual } from 'node:util'
import type { RunDetail } from '../../../reporters/agentic/record.ts'
import type { CountTokens } from '../../../setup/evidence/tokens.ts'
import { resultsIn, unwrap } from '../../../setup/witnesses/gateway/delivery.ts'
import { parseJson } from '../../../setup/base/loose-json.ts'
import { protocols } from '../../../setup/witnesses/gateway/protocols/table.ts'
import type { RecordedTurn } from '../../../setup/witnesses/gateway/record.ts'
import { contentOf } from '../../../setup/witnesses/tap/content.ts'
import type { Call } from '../../../setup/witnesses/tap/conversation.ts'
import { total } from './payload.ts'

type Span = [start: number, end: number]

/** A user's agent may drop or rewrite earlier messages, so what is new in a request need not lie beyond the one before. */
export function withRewrites(turns: RecordedTurn[]): RecordedTurn[] {
  return turns.map((turn, index) => {
    const before = new Set(turns[index - 1]?.messages)
    const changed = turn.messages.findIndex((message) => !before.has(message))
    return changed < 0 || turn.news.length > turn.messages.length - changed
      ? turn
      : { ...turn, news: turn.messages.slice(changed) }
  })
}

/** The text of every tool result, as the model got it. */
export function deliveredTexts(turns: RecordedTurn[]): string[] {
  return turns.flatMap(({ protocol, news }) => resultsIn(protocols[protocol], news).flatMap(({ texts }) => texts))
}

/** Found by comparing what the tap and the gateway saw, so it does not depend on how an agent marks a cut. */
export function truncatedResults(calls: Call[], turns: RecordedTurn[]): number {
  return calls.filter(({ sentAt, answeredAt, result }) => {
    const next = turns.find(({ t }) => t >= sentAt)
    // The cell ended first, or the agent went on without waiting for the answer.
    if (!next || answeredAt === null || answeredAt > next.t) return false
    const { texts, structured } = contentOf(result)
    const delivered = resultsIn(protocols[next.protocol], next.news).map(unwrap)
    const isWhole = (text: string): boolean =>
      texts.every((block) => holds(text, block)) ||
      (structured !== null && isDeepStrictEqual(parseJson(text), parseJson(structured)))
    return texts.length > 0 && !delivered.some(isWhole)
  }).length
}

/** Null unless the server counted every reply that it finished, since part of a sum would look like a low cost. */
export function clientTokens(turns: RecordedTurn[]): RunDetail['client_tokens'] {
  const finished = turns.filter(({ reply }) => reply.finish !== null)
  const usages = finished.flatMap(({ reply: { usage } }) => (usage && usage.input + usage.cached > 0 ? usage : []))
  if (usages.length === 0 || usages.length < finished.length) return null
  const sum = (key: 'input' | 'cached' | 'output'): number => total(usages, (usage) => usage[key])
  return { input: sum('input'), cached: sum('cached'), output: sum('output') }
}

/** Whether the server ever counted under half of the plain text that it was sent. No tokenizer differs that much. */
export function contextCut(turns: RecordedTurn[], countTokens: CountTokens): boolean | null {
  if (!clientTokens(turns)) return null
  const sizes = new Map<string, number>()
  const size = (text: string): number => sizes.get(text) ?? sizes.set(text, countTokens(text).tokens).get(text) ?? 0
  return turns.some(({ protocol: id, fields, messages, reply: { usage, finish } }) => {
    const protocol = protocols[id]
    const items = messages.flatMap((message) => protocol.items(message))
    const sent = [
      ...protocol.preamble(fields),
      ...protocol.tools(fields).map((tool) => tool.description),
      // A template may drop the model's own earlier reasoning.
      ...items.flatMap((item) =>
        item.kind === 'result' ? item.texts : item.kind === 'text' && item.role !== 'assistant' ? item.text : [],
      ),
    ]
    return finish !== null && usage !== null && usage.input + usage.cached < total(sent, size) / 2
  })
}

/** An agent may call a tool while the model still writes, and that time counts once, as the model's. */
export function timeSplit(
  turns: RecordedTurn[],
  calls: Call[],
  duration: number,
  shimMs = 0,
): RunDetail['time_split_ms'] {
  const thinking = turns.map(({ t, end }): Span => [t, end])
  const calling = calls.map(({ sentAt, answeredAt }): Span => [sentAt, answeredAt ?? duration])
  const model = covered(thinking, duration)
  const both = covered([...thinking, ...calling], duration)
  const round = (ms: number): number => Math.round(ms * 1000) / 1000
  return { model: round(model), tools: round(both - model), other: round(duration - both - shimMs) }
}

/** An agent may trim a text, quote it in JSON, or strip invisible characters from it, and that is not a cut. */
function holds(delivered: string, text: string): boolean {
  const visible = (value: string): string => value.normalize('NFKC').replaceAll(/[^\p{L}\d]+/gu, '')
  return (
    delivered.includes(text) || [text, JSON.stringify(text)].some((form) => visible(delivered).includes(visible(form)))
  )
}

function covered(spans: Span[], limit: number): number {
  let [sum, reached] = [0, 0]
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    const until = Math.min(end, limit)
    sum += Math.max(0, until - Math.max(start, reached))
    reached = Math.max(reached, until)
  }
  return sum
}
