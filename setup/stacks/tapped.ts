import { objectOf } from '../base/loose-json.ts'
import type { MadeCall } from '../dialects/open.ts'
import { hiding } from '../process/hiding.ts'
import type { Scope } from '../process/scope.ts'
import { contentOf, statusOf } from '../witnesses/tap/content.ts'
import { readConversation } from '../witnesses/tap/conversation.ts'
import { startTap, type Tap } from '../witnesses/tap/tap.ts'
import { isCliLaunch, type Launch } from '../witnesses/tap/connection.ts'
import { closeLeftovers } from './leftovers.ts'
import type { Stack } from './stack.ts'
import { placeFiles } from './task-files.ts'

interface TapOptions {
  /** What the task uploads: contents, by name. */
  files?: Record<string, string>
  /** The server gets a file's absolute path where a call gives its name, which is all that a prompt can tell. */
  byFullPath?: boolean
  /** What a command line must not see, as an agent could have it show what the agent's own sandbox hides. */
  hidden?: string[] | null
}

/** Lends `work` a tap in front of a stack, for one cell. */
export function withTap<Value>(
  stack: Stack,
  scope: Scope,
  work: (tap: Tap, shown: Launch) => Promise<Value>,
  { files = {}, byFullPath = false, hidden }: TapOptions = {},
): Promise<Value> {
  return stack.use(scope, async (given, shown) => {
    const { launch, paths } = placeFiles(given, files, scope)
    const confined = hidden && isCliLaunch(launch) && hiding(hidden, [launch.command, ...(launch.args ?? [])])
    const tap = await startTap({ ...launch, ...confined }, scope, byFullPath ? paths : undefined)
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
