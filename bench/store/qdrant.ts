import { createRequire } from 'node:module'
import { join } from 'node:path'
import { objectOf, stringOf } from '../../setup/base/loose-json.ts'
import { poll } from '../../setup/base/poll.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import type { Settings } from '../../setup/config/load.ts'
import { namedProgram } from '../../setup/process/chromium.ts'
import { freePort } from '../../fixtures/free-port.ts'
import { installPackage } from '../../setup/process/npm-package.ts'
import type { Scope } from '../../setup/process/scope.ts'

/** Few users time a store, so the makers' client is installed on first need. */
export const QDRANT_CLIENT = '@qdrant/js-client-rest@1.20.0'

interface Points {
  points: { id: number | string; payload?: Record<string, unknown> | null }[]
}

/** As much of the client as is used. */
export interface Qdrant {
  versionInfo(): Promise<{ version: string }>
  createCollection(name: string, body: object): Promise<unknown>
  createPayloadIndex(name: string, body: object): Promise<unknown>
  upsert(name: string, body: object): Promise<unknown>
  getCollection(name: string): Promise<{ status: string }>
  query(name: string, body: object): Promise<Points>
  scroll(name: string, body: object): Promise<Points>
  deleteCollection(name: string): Promise<unknown>
}

/** A client of the user's server, or of one that is started in the scope with an empty folder. */
export async function openQdrant(settings: Settings, scope: Scope): Promise<Qdrant> {
  const { qdrantUrl, qdrantBin = '', qdrantApiKey, stepTimeout, cwd } = settings
  const { prefix, name } = await installPackage(QDRANT_CLIENT, settings)
  const { QdrantClient } = createRequire(join(prefix, 'package.json'))(name) as {
    QdrantClient: new (options: object) => Qdrant
  }
  // With no null, the client would add port 6333 to an address that has none.
  const common = { port: null, timeout: stepTimeout * 1000, checkCompatibility: false }
  if (qdrantUrl) {
    const { origin, pathname } = new URL(qdrantUrl)
    return new QdrantClient({ ...common, url: origin, prefix: pathname.slice(1), apiKey: qdrantApiKey })
  }

  const port = await freePort()
  const env = {
    ...scope.env(),
    QDRANT__SERVICE__HOST: '127.0.0.1',
    QDRANT__SERVICE__HTTP_PORT: String(port),
    QDRANT__SERVICE__GRPC_PORT: String(await freePort()),
    QDRANT__TELEMETRY_DISABLED: 'true',
  }
  const child = scope.spawn(namedProgram('QDRANT_BIN', qdrantBin, cwd), [], { env, stdio: ['ignore', 'pipe', 'pipe'] })
  let said = ''
  let hasEnded = false
  for (const stream of [child.stdout, child.stderr])
    stream?.on('data', (chunk: Buffer) => (said = (said + chunk.toString()).slice(-300)))
  child.on('error', ({ message }) => (said = message)).on('close', () => (hasEnded = true))
  const client = new QdrantClient({ ...common, url: `http://127.0.0.1:${port}` })
  const ask = async (): Promise<object | null | undefined> =>
    hasEnded ? null : client.versionInfo().catch(() => undefined)
  if (await poll(ask, { timeoutMs: common.timeout })) return client
  throw new Error(`it ${hasEnded ? 'ended' : `did not answer within ${stepTimeout} s`}${said && `: ${said.trim()}`}`)
}

/** The client's own message is a bare status, such as "Forbidden", or "fetch failed". */
export function problemOf(error: unknown): string {
  const { data, cause } = objectOf(error)
  const detail = cause ? messageOf(cause) : stringOf(objectOf(objectOf(data).status).error)
  return [messageOf(error), detail].filter(Boolean).join(': ').slice(0, 400)
}
