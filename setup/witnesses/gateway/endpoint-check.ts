import { messageOf, UsageError } from '../../base/usage-error.ts'
import { type Endpoint, modelAt, type ModelResponse, send, urlOf } from './endpoint.ts'
import { objectOf, objectsOf, parseJson, stringOf } from '../../base/loose-json.ts'
import { deadlineIn } from '../../base/clock.ts'
import type { Secrets } from '../../base/secrets.ts'
import { passes, stopFor } from './failure.ts'
import { emptyReply, type Protocol, type ProtocolId } from './protocols/protocol.ts'
import { protocols } from './protocols/table.ts'
import { proxyFor } from './proxy.ts'
import { readStream } from './stream.ts'

const LONGEST_LISTING = 8_000_000

export interface EndpointOptions {
  baseUrl: string | undefined
  authToken: string | undefined
  extraHeaders?: Record<string, string>
  /** Read for the proxy's. */
  variables?: Record<string, string | undefined>
  secrets: Secrets
}

interface CheckOptions extends EndpointOptions {
  probeTimeout: number
  taskTimeout: number
}

export function endpointOf({
  baseUrl,
  authToken,
  extraHeaders: headers,
  variables = {},
  secrets,
}: EndpointOptions): Endpoint {
  if (!baseUrl) {
    throw new UsageError(
      'AGENTIC_BASE_URL (--base-url) is not set, and these agents need a model. Set it to your model server, such as http://localhost:1234, or set AGENTIC_MODEL=scripted to run them with no weights.',
    )
  }
  secrets.addFromUrl(baseUrl)
  secrets.addLikely(headers ?? {})
  const proxy = proxyFor(baseUrl, variables)
  if (proxy && !URL.canParse(proxy.url))
    throw new UsageError(`${proxyVariable(baseUrl)} is not a URL. Set it to one such as http://proxy.example:3128.`)
  if (proxy) secrets.addFromUrl(proxy.url)
  return { baseUrl, token: authToken, headers, proxy }
}

/**
 * Throws, naming the fix, unless the server can be reached, accepts the token and serves the model. Gives for each
 * protocol why it is not answered, or null if it is. Each protocol costs one request of a few tokens.
 */
export async function checkEndpoint(
  settings: CheckOptions,
  model: string,
  wanted: ProtocolId[],
): Promise<Map<ProtocolId, string | null>> {
  const endpoint = endpointOf(settings)
  const problems = new Map<ProtocolId, string | null>()
  try {
    await checkModel(endpoint, model, settings)
    for (const id of wanted) problems.set(id, await greet(endpoint, model, protocols[id], settings))
  } catch (error) {
    const fix = /self.signed|unable to (verify|get).* certificate/.test(messageOf(error))
      ? "If it or a proxy signs its own certificates, set NODE_EXTRA_CA_CERTS to the signer's file, in the shell and not in .env."
      : `Start it, or correct AGENTIC_BASE_URL (--base-url).${aboutProxy(endpoint)}`
    const unreachable = `The model server at ${show(endpoint)} cannot be reached: ${messageOf(error)}. ${fix}`
    throw new UsageError(settings.secrets.redact(error instanceof UsageError ? error.message : unreachable))
  }
  return problems
}

/** Some servers answer any name with whatever is loaded, and the results would then bear the wrong model's name. */
async function checkModel(endpoint: Endpoint, model: string, settings: CheckOptions): Promise<void> {
  const get = async (path: string): Promise<unknown> => {
    const seconds = Math.min(settings.probeTimeout, settings.taskTimeout)
    const signal = deadlineIn(seconds)
    try {
      return parseJson(await textOf(await send(endpoint, path, { signal })))
    } catch (error) {
      throw signal.aborted ? new Error(`no answer within ${seconds} s`) : error
    }
  }
  const listed = objectsOf(objectOf(await get('/models')).data)
  const names = listed.flatMap(({ id, aliases }) => [id, aliases].flat().map(stringOf)).filter(Boolean)
  if (names.length === 0 || [model, `${model}:latest`, `models/${model}`].some((name) => names.includes(name))) return
  // A hosted service lists only some of its names, and knows the others when asked.
  if (objectOf(await get(`/models/${encodeURIComponent(model)}`)).id) return
  const served = [...new Set(names)]
  throw new UsageError(
    `AGENTIC_MODEL (--model) names "${model}", which ${show(endpoint)} does not serve. Load it, or choose from: ${served.slice(0, 30).join(', ')}${served.length > 30 ? ' and more' : ''}.`,
  )
}

async function greet(
  endpoint: Endpoint,
  model: string,
  protocol: Protocol,
  settings: CheckOptions,
): Promise<string | null> {
  // As long as a cell may take, since a server may load the model on its first request.
  const late = deadlineIn(settings.taskTimeout)
  const heard = new AbortController()
  const reply = emptyReply()
  try {
    const body = { ...protocol.hello, model, stream: true }
    const response = await modelAt(endpoint)({ protocol, body, signal: AbortSignal.any([late, heard.signal]) })
    await readStream(protocol, response, reply, (events) => {
      if (events.some(({ json }) => json && protocol.owns(json))) heard.abort()
    })
    if (response.status === 401 || response.status === 403) throw refusedToken(endpoint, reply.error)
    if (response.status === 407) throw new UsageError(`The proxy wants a login.${aboutProxy(endpoint)}`)
    const { reason } = stopFor(reply.error ?? '')
    if (reason === 'out_of_credit')
      throw new UsageError(`The account at ${show(endpoint)} has no credit left (${reply.error}). Add some.`)
    // That is an answer from the right path, and the run knows how to wait. A 502 may as well be a proxy with no server behind it.
    if (passes(reason) && response.status !== 502 && response.status !== 504) return null
    if (response.headers.location) reply.error = `it redirects to ${response.headers.location}`
  } catch (error) {
    if (error instanceof UsageError) throw error
    reply.error = late.aborted ? `no answer within ${settings.taskTimeout} s` : messageOf(error)
  }
  if (heard.signal.aborted) return null
  return settings.secrets.redact(
    `${protocol.title} at ${show(endpoint, protocol.path)}: ${reply.error ?? 'its events are of another protocol'}`,
  )
}

function refusedToken(endpoint: Endpoint, complaint: string | null): UsageError {
  const problem = endpoint.token
    ? 'refused the token in AGENTIC_AUTH_TOKEN'
    : 'wants a token, and AGENTIC_AUTH_TOKEN is not set'
  return new UsageError(
    `The model server at ${show(endpoint)} ${problem} (${complaint}). Set it to a token of that server. If it wants a header of its own, such as api-key, put that in AGENTIC_HEADERS.`,
  )
}

function aboutProxy({ baseUrl, proxy }: Endpoint): string {
  if (!proxy) return ''
  return ` ${proxyVariable(baseUrl)} names the proxy ${new URL(proxy.url).host}: check its address and login, or list the server in NO_PROXY.`
}

function proxyVariable(baseUrl: string): string {
  return baseUrl.startsWith('https:') ? 'HTTPS_PROXY' : 'HTTP_PROXY'
}

async function textOf({ body }: ModelResponse): Promise<string> {
  let text = ''
  for await (const chunk of body) if ((text += chunk).length > LONGEST_LISTING) break
  return text
}

function show(endpoint: Endpoint, path = ''): string {
  const { origin, pathname } = urlOf(endpoint, path)
  return origin + pathname
}
