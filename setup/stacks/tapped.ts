import type { Scope } from '../process/scope.ts'
import { startTap, type Tap } from '../witnesses/tap/tap.ts'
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
