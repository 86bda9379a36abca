import type { Scope } from '../process/scope.ts'
import { startTap, type Tap } from '../witnesses/tap/tap.ts'
import { connect, type McpClient } from '../dialects/client.ts'
import type { Launch } from '../witnesses/tap/connection.ts'
import type { Stack } from './stack.ts'

/** Lends `work` a tap in front of a stack, for one cell. */
export function withTap<Value>(
  stack: Stack,
  scope: Scope,
  work: (tap: Tap, shown: Launch) => Promise<Value>,
): Promise<Value> {
  return stack.use(scope, async (launch, shown) => {
    const tap = await startTap(launch, scope)
    try {
      return await work(tap, shown)
    } finally {
      await tap.close()
    }
  })
}

/** Lends `work` a client of our own on a tap's connection. */
export async function withClient<Value>(
  tap: Pick<Tap, 'connection'>,
  scope: Scope,
  signal: AbortSignal,
  work: (client: McpClient) => Promise<Value>,
): Promise<Value> {
  const client = await connect(tap.connection, scope, signal)
  try {
    return await work(client)
  } finally {
    await client.close()
  }
}
