import { z } from 'zod'
import { isJson, type Json, objectOf, stringOf } from '../base/loose-json.ts'
import { messageOf } from '../base/usage-error.ts'

const CALL_TIMEOUT_MS = 120_000

const ADVICE: Record<number, string> = {
  401: 'check OWL_BROWSER_TOKEN',
  403: "this machine's address is not allowed",
  404: 'check OWL_BROWSER_URL and OWL_API_PREFIX',
  429: 'rate limited',
  502: 'its proxy cannot reach it',
  503: 'it is not ready, or its licence is not valid',
}

const problemSchema = z.object({
  error: z.unknown().optional(),
  status: z.unknown().optional(),
  message: z.unknown().optional(),
  detail: z.unknown().optional(),
  reason: z.unknown().optional(),
  missing_fields: z.unknown().optional(),
  unknown_fields: z.unknown().optional(),
  retry_after: z.unknown().optional(),
})
const successSchema = z.object({ success: z.literal(true), result: z.unknown().optional() })
const failureSchema = z.object({ success: z.literal(false) })
const wrappedSchema = z.object({ id: z.union([z.string(), z.number()]), result: z.unknown().nonoptional() })
const healthSchema = z.object({ browser_ready: z.boolean().optional(), version: z.string().optional() })

export interface OwlApi {
  version: string | null
  /** A tool's result. Every form of failure throws, and nothing is retried. */
  call(tool: string, parameters: Record<string, unknown>): Promise<unknown>
}

/** The address answered, but is not the REST API. */
class NotTheApi extends Error {}

/** Checks that the instance is ready and takes the token, and finds its prefix unless that is given. */
export async function connectOwl(url: string, token: string, prefix: string | undefined): Promise<OwlApi> {
  const candidates = prefix === undefined ? ['', '/api'] : [`/${prefix}`.replaceAll(/\/+/g, '/').replace(/\/$/, '')]
  let refusal: unknown
  for (const candidate of candidates) {
    const call: OwlApi['call'] = (tool, parameters) => execute(`${url}${candidate}`, token, tool, parameters)
    try {
      await call('browser_list_contexts', {})
    } catch (error) {
      if (!(error instanceof NotTheApi)) throw error
      refusal = error
      continue
    }
    const health = (await healthOf(url)) ?? (await healthOf(url + candidate))
    if (health?.browser_ready === false) throw new Error('Owl says that its browser is not ready')
    return { version: health?.version ?? null, call }
  }
  throw refusal
}

async function healthOf(base: string): Promise<z.infer<typeof healthSchema> | undefined> {
  const { response, body } = await request(`${base}/health`, {})
  return response.ok ? healthSchema.safeParse(body).data : undefined
}

async function execute(base: string, token: string, tool: string, parameters: object): Promise<unknown> {
  const { response, body } = await request(`${base}/execute/${tool}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(parameters),
  })
  const { ok, status } = response
  const success = successSchema.safeParse(body).data
  if (!ok || !success) {
    const advice = ADVICE[status] ? ` (${ADVICE[status]})` : ''
    const elsewhere = status === 404 || status === 405 || (ok && typeof body === 'string')
    throw failure(
      new (elsewhere ? NotTheApi : Error)(`Owl's ${tool} failed with HTTP ${status}${advice}: ${describe(body)}`),
      body,
    )
  }
  const wrapped = wrappedSchema.safeParse(success.result).data
  const result = wrapped ? wrapped.result : success.result
  if (!failureSchema.safeParse(result).success) return result
  throw failure(new Error(`Owl's ${tool} failed: ${describe(result)}`), result)
}

function failure(error: Error, body: unknown): Error {
  if (/timeout/i.test(stringOf(problemIn(body).status))) error.name = 'TimeoutError'
  return error
}

/** A failure's reason may be one level down, in `result`. */
function problemIn(body: unknown): Json {
  const { result } = objectOf(body)
  const inner = isJson(result) ? problemIn(result) : stringOf(result) ? { message: result } : {}
  return { ...inner, ...problemSchema.safeParse(body).data }
}

/** The body is the text itself where that is not JSON. */
async function request(url: string, init: RequestInit): Promise<{ response: Response; body: unknown }> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(CALL_TIMEOUT_MS) }).catch(
    (error: unknown) => {
      const cause = error instanceof Error && error.cause ? error.cause : error
      throw new Error(`Owl did not answer at ${url}: ${messageOf(cause)}`)
    },
  )
  const text = await response.text()
  try {
    return { response, body: JSON.parse(text) }
  } catch {
    return { response, body: text }
  }
}

function describe(body: unknown): string {
  const known = problemIn(body)
  return (typeof body === 'string' ? body : JSON.stringify(Object.keys(known).length > 0 ? known : body)).slice(0, 300)
}
