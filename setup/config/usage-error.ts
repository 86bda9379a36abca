/** Bad input. The message names the value and the fix, and is shown with no stack trace. */
export class UsageError extends Error {
  override name = 'UsageError'
}

export function unknownChoice(setting: string, value: string, choices: Iterable<string>): UsageError {
  return new UsageError(`${setting} names "${value}", which is unknown. Choose from: ${[...choices].join(', ')}.`)
}

/** A WebSocket fails with an event that is no `Error`, and a host with several addresses with an error that has no message. */
export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join(', ')
  return typeof error === 'object' && error && 'message' in error ? String(error.message) : String(error)
}
