import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import type { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { ResultSchema, type Tool } from '@modelcontextprotocol/sdk/types.js'
import { now, untilAborted } from '../base/clock.ts'
import type { Scope } from '../process/scope.ts'
import type { Json } from '../base/loose-json.ts'
import { asResult, type Content, contentOf, handedOver, linksOf } from '../witnesses/tap/content.ts'
import type { Connection, Launch } from '../witnesses/tap/connection.ts'
import { ChildTransport } from './child-transport.ts'

/** The caller's signal is the only deadline. The SDK's default would end a slow call after a minute. */
const NO_TIMEOUT = 2 ** 31 - 1

export interface McpReply extends Content {
  isError: boolean
  /** What an agent passes on to its model, where that differs from `texts`. */
  forModel?: string[]
  /** It points to a resource that has not been read. */
  hasLinks?: boolean
}

export interface McpClient {
  /** When the handshake ended, by `now()`. The tools were listed after it. */
  handshakeAt: number
  tools: Tool[]
  instructions: string | null
  server: { name: string; version: string } | null
  /** Throws on a JSON-RPC error or a lost connection. A tool's own failure is a reply with `isError`. */
  call(tool: string, args: Record<string, unknown>): Promise<McpReply>
  read(uri: string): Promise<Content>
  close(): Promise<void>
}

/** Connects as an agent would, to a tap or straight to a stack, and lists the tools. */
export async function connect(connection: Connection | Launch, scope: Scope, signal: AbortSignal): Promise<McpClient> {
  const client = new Client({ name: 'wirebench', version: '1' })
  const transport = await transportTo(
    'token' in connection
      ? { url: connection.url, headers: { authorization: `Bearer ${connection.token}` } }
      : connection,
    scope,
  )
  // The SDK leaves a listener on the signal of every request, so each gets a signal of its own.
  const options = (): { signal: AbortSignal; timeout: number } => ({
    signal: AbortSignal.any([signal]),
    timeout: NO_TIMEOUT,
  })
  const close = async (): Promise<void> => {
    if ('terminateSession' in transport)
      await untilAborted(transport.terminateSession(), AbortSignal.timeout(2000)).catch(() => {})
    await client.close()
  }

  try {
    await untilAborted(client.connect(transport, options()), signal)
    const handshakeAt = now()
    const tools: Tool[] = []
    let cursor: string | undefined
    do {
      const page = await client.listTools(cursor === undefined ? undefined : { cursor }, options())
      tools.push(...page.tools)
      cursor = page.nextCursor
    } while (cursor !== undefined)

    // The loose schema lets a malformed block through to be counted, as the tap counts it.
    const request = (method: string, params: Json): Promise<Json> =>
      client.request({ method, params }, ResultSchema, options())
    const read = async (uri: string): Promise<Content> => contentOf(asResult(await request('resources/read', { uri })))
    return {
      handshakeAt,
      tools,
      instructions: client.getInstructions() ?? null,
      server: client.getServerVersion() ?? null,
      call: async (name, args) => replyTo(await request('tools/call', { name, arguments: args }), read),
      read,
      close,
    }
  } catch (error) {
    await close()
    throw error
  }
}

/** An answer that is nothing but links is of no use until they are read, so any agent would read them. */
async function replyTo(result: Json, read: McpClient['read']): Promise<McpReply> {
  const links = linksOf(result)
  const reply = {
    ...contentOf(result),
    isError: result.isError === true,
    forModel: handedOver({ result, error: null }).texts,
  }
  if (reply.texts.length + reply.images.length > 0) return { ...reply, hasLinks: links.length > 0 }
  for (const { uri } of links) {
    // A link that cannot be read is still handed over, as a link.
    const { texts = [], images = [] } = (await read(uri).catch(() => undefined)) ?? {}
    reply.texts.push(...texts)
    reply.forModel.push(...texts)
    reply.images.push(...images)
  }
  return reply
}

async function transportTo(launch: Launch, scope: Scope): Promise<ChildTransport | StreamableHTTPClientTransport> {
  if ('url' in launch) {
    const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/sdk/client/streamableHttp.js')
    return new StreamableHTTPClientTransport(new URL(launch.url), { requestInit: { headers: launch.headers } })
  }
  const { command, args = [], env, cwd = scope.work } = launch
  return new ChildTransport(
    scope.spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'], env: { ...scope.env(), ...env }, cwd }),
  )
}
