import type { Scope } from '../process/scope.ts'
import { commandLineOf } from '../witnesses/tap/command-tool.ts'
import { type Connection, isCliLaunch, isCommandLine, type Launch } from '../witnesses/tap/connection.ts'
import { connect, type McpClient } from './client.ts'
import { commandClient } from './command-client.ts'
import type { Dialect, Session, Verbs } from './dialect.ts'
import { sessionOf } from './session.ts'

export const NO_DIALECT = 'no dialect matches its tools, so it cannot be driven without a model'

export interface OpenStack {
  client: McpClient
  session: Session
  /** Nothing for a stack that has no dialect. */
  verbs: Verbs | undefined
}

/** A call that succeeded, and the text of its answer. */
export interface MadeCall {
  tool: string
  args: Record<string, unknown>
  text: string
}

interface Opening {
  /** A tap, or the stack itself. Over stdio, each opening starts the server anew. */
  connection: Connection | Launch
  dialect?: Dialect
  scope: Scope
  signal: AbortSignal
  /** Hears of the session's calls, for a caller that has no tap. */
  onSuccess?: (call: MadeCall) => void
}

/** Lends `work` an open stack. */
export async function withOpenStack<Value>(
  opening: Opening,
  work: (open: OpenStack) => Promise<Value>,
): Promise<Value> {
  const open = await openStack(opening)
  try {
    return await work(open)
  } finally {
    await open.client.close()
  }
}

/** Connects to a stack, and gives the means to drive it. The caller closes its client. */
export async function openStack({ connection, dialect, scope, signal, onSuccess }: Opening): Promise<OpenStack> {
  const reached = !isCommandLine(connection) && isCliLaunch(connection) ? commandLineOf(connection, scope) : connection
  const client = isCommandLine(reached) ? commandClient(reached, signal) : await connect(reached, scope, signal)
  try {
    const session = sessionOf({
      tools: client.currentTools,
      async call(tool, args) {
        const reply = await client.call(tool, args)
        if (!reply.isError) onSuccess?.({ tool, args, text: reply.texts.join('\n') })
        return reply
      },
    })
    return { client, session, verbs: dialect?.verbs(session) }
  } catch (error) {
    await client.close()
    throw error
  }
}

export function verbsOf({ verbs }: Pick<OpenStack, 'verbs'>): Verbs {
  if (!verbs) throw new Error(NO_DIALECT)
  return verbs
}
