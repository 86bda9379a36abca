import type { IncomingHttpHeaders } from 'node:http'
import type { Stop } from '../stop.ts'

/** What servers say when they work, and it is the arm that cannot go on. */
const THE_ARMS_DOING: Record<string, RegExp> = {
  context_overflow:
    /context[ _](length|window|size|overflow)|maximum context|(prompt|input) is too long|request[ _]too[ _]large|^HTTP 413/i,
  malformed_tool_call: /(pars(e|ing)|invalid) (the )?tool[ _]call|failed to parse input at pos|tool_use_failed/i,
  unsupported: /image[\w ]{0,20} (is |are )?not supported|does not support (image|vision)|not a multimodal/i,
}

/** What a failed request means for its cell. */
export function stopFor(error: string, status: number | null): Stop {
  const detail = `the model server failed: ${error}`
  if (status === 429) return { outcome: 'harness_error', reason: 'rate_limited', detail }
  const reason = Object.keys(THE_ARMS_DOING).find((key) => THE_ARMS_DOING[key]?.test(error))
  if (reason) return { outcome: 'blocked', reason, detail: `the model server refused: ${error}` }
  return { outcome: 'harness_error', reason: 'model_error', detail }
}

export function retryAfterMs(headers: IncomingHttpHeaders): number | null {
  const after = headers['retry-after'] ?? ''
  const readings = [
    Number(headers['retry-after-ms']),
    after ? Number(after) * 1000 : Number.NaN,
    Date.parse(after) - Date.now(),
  ]
  const wait = readings.find(Number.isFinite)
  return wait === undefined ? null : Math.max(0, wait)
}
