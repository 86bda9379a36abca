import type { RunDetail } from '../../../reporters/agentic/record.ts'
import { type Json, objectOf, stringOf } from '../../../setup/base/loose-json.ts'
import type { CountTokens } from '../../../setup/evidence/tokens.ts'
import type { OfferedTool, Protocol } from '../../../setup/witnesses/gateway/protocols/protocol.ts'
import { protocols } from '../../../setup/witnesses/gateway/protocols/table.ts'
import type { RecordedTurn } from '../../../setup/witnesses/gateway/record.ts'
import type { Probe } from '../../../setup/stacks/probe.ts'
import type { Call } from '../../../setup/witnesses/tap/conversation.ts'
import { total } from './payload.ts'
import { cappedTokens } from './result-tokens.ts'

/** What a prompt cache charges for a token, as a share of its plain price. */
const CACHE = { read: 0.1, write: 1.25 }

type TaskTokens = Pick<RunDetail, 'task_tokens' | 'task_tokens_basis' | 'fresh_task_tokens' | 'cached_task_tokens'>

/** One request to a model: its tokens, and how many at its start the request before also began with. */
interface TokenReading {
  tokens: number
  repeated: number
}

/** Counts every request that the gateway passed on, with the same ruler as all else and not the model's own. */
export async function gatewayTokens(turns: RecordedTurn[], countTokens: CountTokens): Promise<TaskTokens> {
  if (turns.length === 0)
    return { task_tokens: null, task_tokens_basis: null, fresh_task_tokens: null, cached_task_tokens: null }
  const sizes = new Map<string | Json, number>()
  const readings: TokenReading[] = []
  let before: (string | Json)[] = []
  for (const { protocol: id, fields, messages } of turns) {
    const protocol = protocols[id]
    const tools = protocol.tools(fields)
    const atStart = tools.filter(({ isDeferred }) => !isDeferred)
    const parts = [JSON.stringify(atStart), ...protocol.preamble(fields), ...messages]
    for (const part of parts)
      if (!sizes.has(part))
        sizes.set(
          part,
          typeof part === 'string' ? countTokens(part).tokens : await sizeOf(part, protocol, tools, countTokens),
        )
    const changed = parts.findIndex((part, index) => part !== before[index])
    const size = (some: (string | Json)[]): number => total(some, (part) => sizes.get(part) ?? 0)
    readings.push({ tokens: size(parts), repeated: size(changed < 0 ? parts : parts.slice(0, changed)) })
    before = parts
  }
  return { ...summed(readings), task_tokens_basis: 'gateway' }
}

/** What a model would read if it made these calls, one to a turn, and then answered. It holds no agent's own prompt. */
export function derivedTokens(
  { stack, prompt, calls, results }: { stack: Probe | undefined; prompt: string; calls: Call[]; results: number[] },
  countTokens: CountTokens,
): TaskTokens {
  const count = (...texts: string[]): number => total(texts, (text) => countTokens(text).tokens)
  // An agent passes on no more of a tool than this, so an output schema or an icon costs a model nothing.
  const tools = (stack?.tools_catalog ?? []).map(({ name, description, inputSchema }): OfferedTool => ({
    name: stringOf(name),
    description: stringOf(description),
    parameters: objectOf(inputSchema),
  }))
  let tokens = count(JSON.stringify(tools), stack?.server_instructions ?? '', prompt)
  const readings: TokenReading[] = [{ tokens, repeated: 0 }]
  for (const [index, call] of calls.entries()) {
    const repeated = tokens
    tokens += count(call.tool, JSON.stringify(call.arguments)) + (results[index] ?? 0)
    readings.push({ tokens, repeated })
  }
  return { ...summed(readings), task_tokens_basis: 'derived' }
}

function summed(readings: TokenReading[]): Omit<TaskTokens, 'task_tokens_basis'> {
  const all = total(readings, ({ tokens }) => tokens)
  const repeated = total(readings, (reading) => reading.repeated)
  return {
    task_tokens: all,
    fresh_task_tokens: all - repeated,
    cached_task_tokens: Math.round(repeated * CACHE.read + (all - repeated) * CACHE.write),
  }
}

async function sizeOf(
  message: Json,
  protocol: Protocol,
  tools: OfferedTool[],
  countTokens: CountTokens,
): Promise<number> {
  const texts: string[] = []
  const images: string[] = []
  for (const item of protocol.items(message)) {
    if (item.kind === 'text') texts.push(item.text)
    else if (item.kind === 'call') texts.push(item.name, item.arguments)
    else if (item.kind === 'image') images.push(item.data)
    else {
      const loaded = tools.filter(({ name }) => item.loads?.includes(name))
      texts.push(...item.texts, ...loaded.map((tool) => JSON.stringify({ ...tool, isDeferred: undefined })))
      images.push(...item.images)
    }
  }
  return total(texts, (text) => countTokens(text).tokens) + (await cappedTokens(images))
}
