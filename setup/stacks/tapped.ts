import { objectOf } from '../base/loose-json.ts'
import type { MadeCall } from '../dialects/open.ts'
import type { Scope } from '../process/scope.ts'
import { contentOf, statusOf } from '../witnesses/tap/content.ts'
import { readConversation } from '../witnesses/tap/conversation.ts'
import { startTap, type Tap } from '../witnesses/tap/tap.ts'
import type { Launch } from '../witnesses/tap/connection.ts'
import { closeLeftovers } from './leftovers.ts'
import type { Stack } from './stack.ts'
import { placeFiles } from './task-files.ts'

interface Uploads {
  /** Their contents, by name. */
  files?: Record<string, string>
  /** The server gets a file's absolute path where a call gives its name, which is all that a prompt can tell. */
  byFullPath?: boolean
}

/** Lends `work` a tap in front of a stack, for one cell. */
export function withTap<Value>(
  stack: Stack,
  scope: Scope,
  work: (tap: Tap, shown: Launch) => Promise<Value>,
  { files = {}, byFullPath = false }: Uploads = {},
): Promise<Value> {
  return stack.use(scope, async (given, shown) => {
    const { launch, paths } = placeFiles(given, files, scope)
    const tap = await startTap(launch, scope, byFullPath ? paths : undefined)
    try {
      return await work(tap, shown)
    } finally {
      await tap.close()
      if (stack.closingCalls) await closeLeftovers(stack.closingCalls(madeThrough(tap)), launch, scope)
    }
  })
}

function madeThrough(tap: Tap): MadeCall[] {
  return readConversation(tap.frames(0))
    .calls.filter((call) => statusOf(call) === 'ok')
    .map((call) => ({ tool: call.tool, args: objectOf(call.arguments), text: contentOf(call.result).texts.join('\n') }))
}
