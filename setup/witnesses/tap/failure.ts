import type { Conversation } from './conversation.ts'

export interface StackFailure {
  reason: 'stack_crashed' | 'output_limit'
  detail: string
}

/** Scoring version 1 took these words in the last call's error for a lost browser. */
const BROWSER_GONE =
  /Target (page, context or browser has been )?closed|(Target|Page) crashed|Browser (has been |was )?(closed|disconnected|restarted)|Session closed|Connection closed/i

/** Why the stack could not go on before the time `until`, if the tap saw a reason. */
export function failureOf({ events, stderr, calls }: Conversation, until = Infinity): StackFailure | null {
  const seen = events.filter(({ t }) => t <= until)
  const limit = seen.find((event) => event.kind === 'limit')
  if (limit && 'detail' in limit) return { reason: 'output_limit', detail: limit.detail }

  // A client may start the server again, so only the fate of the last start counts.
  const lastStart = seen.findLast(({ kind }) => kind === 'start')?.connection
  const lastAnswer = Math.max(-Infinity, ...calls.map(({ answeredAt }) => answeredAt ?? -Infinity))
  for (const event of seen) {
    if (event.kind === 'first-call' && event.failure) return crashed(event.failure)
    if (event.kind === 'unreachable' && event.t > lastAnswer)
      return crashed(`the server could not be reached: ${event.detail}`)
    if (event.kind === 'exit' && event.early && event.connection === lastStart) {
      const lastWords = stderr.trim().split('\n').slice(-3).join(' ').slice(-300)
      return crashed(`the server exited with ${event.signal ?? `code ${event.code}`}${lastWords && `: ${lastWords}`}`)
    }
  }
  return null
}

/** As `failureOf`, by the rules of a scoring version. */
export function scoredFailureOf(conversation: Conversation, scoring: number, until = Infinity): StackFailure | null {
  return failureOf(conversation, until) ?? (scoring === 1 ? failureByWording(conversation) : null)
}

function failureByWording({ calls }: Conversation): StackFailure | null {
  const last = calls.at(-1)
  const gone =
    last?.result?.isError || last?.error ? BROWSER_GONE.exec(JSON.stringify(last.error ?? last.result)) : null
  return gone && crashed(`the server lost its browser: "${gone[0]}"`)
}

function crashed(detail: string): StackFailure {
  return { reason: 'stack_crashed', detail }
}
