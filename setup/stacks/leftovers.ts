import { deadlineIn } from '../base/clock.ts'
import { messageOf } from '../base/usage-error.ts'
import { type MadeCall, withOpenStack } from '../dialects/open.ts'
import type { Scope } from '../process/scope.ts'
import type { Launch } from '../witnesses/tap/connection.ts'

const PATIENCE_SECONDS = 15

/** Makes a stack's closing calls, off the clock and past the tap. The cell has been measured, so a failure is only a warning. */
export async function closeLeftovers(calls: Omit<MadeCall, 'text'>[], connection: Launch, scope: Scope): Promise<void> {
  if (calls.length === 0) return
  await withOpenStack({ connection, scope, signal: deadlineIn(PATIENCE_SECONDS) }, async ({ client }) => {
    for (const { tool, args } of calls) await client.call(tool, args)
  }).catch((error: unknown) => console.error(`What a cell left open on its server was not closed: ${messageOf(error)}`))
}
