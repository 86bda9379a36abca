import { Protocol, type RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js'
import {
  InitializeResultSchema,
  LATEST_PROTOCOL_VERSION,
  type Notification,
  type Request,
  type Result,
  ResultSchema,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/sdk/types.js'
import { type Json, objectOf, stringOf } from '../base/loose-json.ts'
import { messageOf } from '../base/usage-error.ts'

/** The first revision with no `initialize`. The SDK does not speak it. */
export const STATELESS_REVISION = '2026-07-28'

const CLIENT = { name: 'wirebench', version: '1' }
const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': STATELESS_REVISION,
  'io.modelcontextprotocol/clientInfo': CLIENT,
  'io.modelcontextprotocol/clientCapabilities': {},
}

export interface Greeting {
  /** Null for a command line. */
  revision: string | null
  instructions: string | null
  server: { name: string; version: string } | null
}

/** JSON-RPC alone. The SDK's `Client` hangs up on a server with no `initialize`, and refuses all tools for one odd schema. */
export class Peer extends Protocol<Request, Notification, Result> {
  #envelope: Json | undefined

  /** The loose schema lets a malformed block through to be counted, as the tap counts it. */
  ask(method: string, params: Json | undefined, options: RequestOptions): Promise<Json> {
    const sent = this.#envelope ? { ...params, _meta: this.#envelope } : params
    return this.request({ method, params: sent }, ResultSchema, options)
  }

  /** `initialize` comes first, so a server that has it is asked nothing else. */
  async greet(options: () => RequestOptions): Promise<Greeting> {
    let answer: Json
    try {
      const params = { protocolVersion: LATEST_PROTOCOL_VERSION, capabilities: {}, clientInfo: CLIENT }
      answer = await this.ask('initialize', params, options())
    } catch (refusal) {
      return this.#discover(options()).catch(() => Promise.reject(explained(refusal)))
    }
    const { protocolVersion: revision, instructions = null, serverInfo: server } = InitializeResultSchema.parse(answer)
    if (!SUPPORTED_PROTOCOL_VERSIONS.includes(revision)) {
      const unknown = new Error(`the server speaks revision ${revision} of the protocol, which wirebench does not`)
      return this.#discover(options()).catch(() => Promise.reject(unknown))
    }
    this.transport?.setProtocolVersion?.(revision)
    await this.notification({ method: 'notifications/initialized' })
    return { revision, instructions, server }
  }

  async #discover(options: RequestOptions): Promise<Greeting> {
    this.#envelope = ENVELOPE
    this.transport?.setProtocolVersion?.(STATELESS_REVISION)
    const { supportedVersions, instructions, serverInfo, _meta } = await this.ask('server/discover', {}, options)
    if (![supportedVersions].flat().includes(STATELESS_REVISION)) throw new Error('no revision is shared')
    const { name, version } = objectOf(serverInfo ?? objectOf(_meta)['io.modelcontextprotocol/serverInfo'])
    return {
      revision: STATELESS_REVISION,
      instructions: typeof instructions === 'string' ? instructions : null,
      server: version ? { name: stringOf(name), version: stringOf(version) } : null,
    }
  }

  // A server is asked whatever capabilities it claims, and answers for itself.
  protected assertCapabilityForMethod(): void {}
  protected assertNotificationCapability(): void {}
  protected assertRequestHandlerCapability(): void {}
  protected assertTaskCapability(): void {}
  protected assertTaskHandlerCapability(): void {}
}

function explained(refusal: unknown): unknown {
  const { code } = objectOf(refusal)
  if (code !== 404 && code !== 405) return refusal
  return new Error(
    `its url answers a POST with HTTP ${code}. It is the wrong path, or that of the old SSE transport, which is not supported. ` +
      `Give its streamable HTTP address, often /mcp. (${messageOf(refusal)})`,
    { cause: refusal },
  )
}
