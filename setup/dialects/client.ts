import type { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { type Tool, ToolListChangedNotificationSchema, ToolSchema } from '@modelcontextprotocol/sdk/types.js'
import { now, untilAborted } from '../base/clock.ts'
import type { Scope } from '../process/scope.ts'
import { type Json, objectOf, objectsOf } from '../base/loose-json.ts'
import { messageOf } from '../base/usage-error.ts'
import { asResult, type Content, contentOf, handedOver, linksOf } from '../witnesses/tap/content.ts'
import type { Launch, McpConnection } from '../witnesses/tap/connection.ts'
import { type Ask, presetsOf, Presetter } from '../witnesses/tap/presets.ts'
import { changesSurface, reworded, shownResult } from '../witnesses/tap/surface.ts'
import { ChildTransport } from './child-transport.ts'
import { type Greeting, Peer } from './handshake.ts'

/** The caller's signal is the only deadline. The SDK's default would end a slow call after a minute. */
const NO_TIMEOUT = 2 ** 31 - 1

type Request = (method: string, params?: Json) => Promise<Json>

export interface McpReply extends Content {
  isError: boolean
  /** What an agent passes on to its model, where that differs from `texts`. */
  forModel?: string[]
  /** It points to a resource that has not been read. */
  hasLinks?: boolean
}

export interface McpClient extends Greeting {
  /** When the handshake ended, by `now()`. The tools were listed after it. */
  handshakeAt: number
  /** As the server first listed them. */
  tools: Tool[]
  /** The same, and changed in place whenever the server says that its list has changed. */
  currentTools: Tool[]
  /** Throws on a JSON-RPC error or a lost connection. A tool's own failure is a reply with `isError`. */
  call(tool: string, args: Record<string, unknown>): Promise<McpReply>
  read(uri: string): Promise<Content>
  close(): Promise<void>
}

/** Connects as an agent would, to a tap or straight to a stack, and lists the tools. */
export async function connect(
  connection: McpConnection | Launch,
  scope: Scope,
  signal: AbortSignal,
): Promise<McpClient> {
  const launch: Launch =
    'token' in connection
      ? { url: connection.url, headers: { authorization: `Bearer ${connection.token}` } }
      : connection
  const peer = new Peer()
  const currentTools: Tool[] = []
  const transport = await transportTo(launch, scope, currentTools)
  // The SDK leaves a listener on the signal of every request, so each gets a signal of its own.
  const options = (): { signal: AbortSignal; timeout: number } => ({
    signal: AbortSignal.any([signal]),
    timeout: NO_TIMEOUT,
  })
  const close = async (): Promise<void> => {
    if ('terminateSession' in transport)
      await untilAborted(transport.terminateSession(), AbortSignal.timeout(2000)).catch(() => {})
    await peer.close()
  }
  const request: Request = async (method, params) => {
    const result = await peer.ask(method, params, options())
    return (changesSurface(launch) && shownResult(result, launch)) || result
  }
  const list = async (): Promise<void> => {
    const tools = await listTools(request)
    currentTools.splice(0, Infinity, ...tools)
  }

  try {
    await peer.connect(transport)
    const greeting = await untilAborted(peer.greet(options), signal)
    const handshakeAt = now()
    let listing = list()
    // A list that cannot be had again leaves the last one standing.
    peer.setNotificationHandler(
      ToolListChangedNotificationSchema,
      () => void (listing = listing.then(list).catch(() => {})),
    )
    await listing

    const read = async (uri: string): Promise<Content> => contentOf(asResult(await request('resources/read', { uri })))
    const call = callerFor(launch, request)
    return {
      ...greeting,
      ...(launch.instructions !== undefined && {
        instructions: reworded(greeting.instructions, launch.instructions) ?? null,
      }),
      handshakeAt,
      tools: [...currentTools],
      currentTools,
      async call(name, args) {
        const reply = await replyTo(await call(name, args), read)
        await listing
        return reply
      },
      read,
      close,
    }
  } catch (error) {
    await close()
    throw error
  }
}

/** A tool is kept in the form that the SDK gives it, on which token counts and hashes rest. One that it refuses is kept as it came. */
async function listTools(request: Request): Promise<Tool[]> {
  const listed: Json[] = []
  let cursor: unknown
  do {
    const page = await request('tools/list', typeof cursor === 'string' ? { cursor } : undefined)
    listed.push(...objectsOf(page.tools))
    cursor = page.nextCursor
  } while (typeof cursor === 'string')
  return listed.map((tool) => {
    if (typeof tool.name !== 'string') throw new Error(`the server lists a tool with no name: ${JSON.stringify(tool)}`)
    return ToolSchema.safeParse(tool).data ?? ({ ...tool, inputSchema: objectOf(tool.inputSchema) } as Tool)
  })
}

/** A tap applies a stack's presets. Where there is no tap, as in timings, they are applied here. */
function callerFor(launch: Launch, request: Request): (name: string, args: Json) => Promise<Json> {
  const presets = presetsOf(launch)
  if (!presets) return (name, args) => request('tools/call', { name, arguments: args })
  const presetter = new Presetter(presets)
  const ask: Ask = ({ params }) =>
    request('tools/call', objectOf(params)).then(
      (result) => ({ result }),
      (error: unknown) => ({ error: { message: messageOf(error) } }),
    )
  return async (name, args) => {
    const failure = presetter.refusalOf(name) ?? (await presetter.start(ask))
    if (failure) throw new Error(failure)
    return request('tools/call', { name, arguments: presetter.argumentsFor(name, args) })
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

async function transportTo(
  launch: Launch,
  scope: Scope,
  tools: Tool[],
): Promise<ChildTransport | StreamableHTTPClientTransport> {
  if ('url' in launch) return (await import('./http-transport.ts')).httpTransport(launch.url, launch.headers, tools)
  const { command, args = [], env, cwd = scope.work } = launch
  return new ChildTransport(
    scope.spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'], env: { ...scope.env(), ...env }, cwd }),
  )
}
