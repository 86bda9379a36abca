import type { IncomingHttpHeaders } from 'node:http'
import type { Json } from '../../base/loose-json.ts'
import type { Stop } from '../stop.ts'
import type { Finish } from './protocols/protocol.ts'
import { flawIn } from './tool-schema.ts'

/** No wait helps. Gemini words a limit for one minute just as OpenAI words this, so only OpenAI's code counts. */
export const NO_CREDIT = /insufficient[_ ](quota|credits|balance)|credit balance is too low|HTTP 402/i
const RATE_LIMIT = /^HTTP 429|\(.*\b(429|rate_limit\w*|too_many_requests|RESOURCE_EXHAUSTED)\b.*\)$/
const BUSY = /^HTTP (502|503|504|529)|\(.*\b(502|503|504|529|UNAVAILABLE)\b.*\)$/
const OUT_OF_MEMORY = /out of memory|failed to allocate/i

/** What servers say when they work, and it is the arm that cannot go on. */
const THE_ARMS_DOING: Record<string, RegExp> = {
  context_overflow:
    /context[ _](length|window|size|overflow|limit)|maximum (context|model length|prompt length)|(prompt|input) is too long|request[ _]too[ _]large|input token count.* exceeds/i,
  malformed_tool_call:
    /(pars(e|ing)|invalid) (the )?tool[ _]call(?![ _]?id)|failed to parse input at pos|tool_use_failed|malformed_function_call/i,
  unsupported:
    /image[\w ]{0,20} (is |are )?(not|only) supported|(does not|endpoints found that) support (image|vision)|not a multimodal|should be 'Input text'/i,
  image_refused: /image (dimensions? )?exceeds?\b|image .{0,30}too large/i,
  model_refused: /content_filter|content_policy_violation|content management policy|invalid_prompt/i,
}

/** How Anthropic, OpenAI, Gemini and others point at a tool's schema: by its place in the list, or by its name. */
const SCHEMA_AT =
  /(?:tools|function_declarations)[.[](\d+)\]?\.(?:custom\.|function\.)?(?:input_schema|parameters|description)/
const SCHEMA_OF = /schema for (?:function|tool) ['"`]([^'"`]+)/i
/** llama.cpp does not say which tool it means. */
const SOME_SCHEMA = /JSON schema conversion failed|'tools': array too long/i

export interface ToolInRequest {
  offered: string
  /** The stack's name for it, or null if it is the agent's. */
  own: string | null
  parameters: Json
}

/** What a failed request means for its cell. */
export function stopFor(error: string, tools: ToolInRequest[] = []): Stop {
  const ours = (reason: string): Stop => ({
    outcome: 'harness_error',
    reason,
    detail: `the model server failed: ${error}`,
  })
  if (NO_CREDIT.test(error)) return ours('out_of_credit')
  if (RATE_LIMIT.test(error)) return ours('rate_limited')
  if (OUT_OF_MEMORY.test(error)) return ours('model_error')

  const [place, name] = [SCHEMA_AT.exec(error)?.[1], SCHEMA_OF.exec(error)?.[1]]
  const tool = tools.find(({ offered }) => offered === name) ?? tools[Number(place)]
  const suspects = (tool ? [tool] : SOME_SCHEMA.test(error) ? tools : []).filter(({ own }) => own)
  if (suspects.length > 0) return stopForSchemas(suspects, error)
  // A proxy passes on the refusal of the server behind it with a status of its own, so the words go first.
  const reason = Object.keys(THE_ARMS_DOING).find((key) => THE_ARMS_DOING[key]?.test(error))
  if (reason) return { outcome: 'blocked', reason, detail: `the model server refused: ${error}` }
  if (/rate.?limit/i.test(error)) return ours('rate_limited')
  return ours(BUSY.test(error) || /overloaded/i.test(error) ? 'model_unavailable' : 'model_error')
}

/** Some servers take only a part of JSON Schema. A stack answers only for a schema that is not valid. */
function stopForSchemas(suspects: ToolInRequest[], error: string): Stop {
  for (const { own, parameters } of suspects) {
    const flaw = flawIn(parameters)
    if (!flaw) continue
    const detail = `the schema of the stack's tool ${own} is not valid (${flaw}), and the model server refused it: ${error}`
    return { outcome: 'blocked', reason: 'tool_schema_refused', detail }
  }
  const what = suspects.length === 1 ? `tool ${suspects[0]?.own}` : 'tools'
  const detail = `the model server refused the stack's ${what}, although the JSON Schema is valid. Use another server, or leave this stack out: ${error}`
  return { outcome: 'harness_error', reason: 'tool_schema_unsupported', detail }
}

/** What a whole reply means for its cell, if the agent is not to go on from it. */
export function stopAfter(finish: Finish | null): Stop | null {
  if (finish === 'context')
    return { outcome: 'blocked', reason: 'context_overflow', detail: "the model's reply filled its context" }
  if (finish !== 'refusal') return null
  return {
    outcome: 'blocked',
    reason: 'model_refused',
    detail: 'the model, or a filter at its server, refused to go on',
  }
}

/** Whether the same request may succeed a little later. */
export function passes(reason: string | null): boolean {
  return reason === 'rate_limited' || reason === 'model_unavailable'
}

/** Inside a stream there are no headers left, so the wait is in the complaint. */
export function retryAfterMs(headers: IncomingHttpHeaders, error = ''): number | null {
  const after = headers['retry-after'] ?? ''
  const [, minutes = 0, amount, unit] =
    /(?:try again|retry) (?:in|after) (?:(\d+)m)?([\d.]+) ?(ms|s)/i.exec(error) ?? []
  const readings = [
    Number(headers['retry-after-ms']),
    after ? Number(after) * 1000 : Number.NaN,
    Date.parse(after) - Date.now(),
    Number(minutes) * 60_000 + Number(amount) * (unit === 'ms' ? 1 : 1000),
  ]
  const wait = readings.find(Number.isFinite)
  return wait === undefined ? null : Math.max(0, wait)
}
