const MAX_LISTED = 20

/** Bad input. The message names the value and the fix, and is shown with no stack trace. */
export class UsageError extends Error {
  override name = 'UsageError'
}

export function unknownChoice(setting: string, value: string, choices: Iterable<string>): UsageError {
  return new UsageError(`${setting} names "${value}", which is unknown. Choose from: ${[...choices].join(', ')}.`)
}

/** The indented lines of a message: the first few, and how many more there are. */
export function listed(lines: string[]): string {
  const more = lines.length > MAX_LISTED ? [`…and ${lines.length - MAX_LISTED} more`] : []
  return [...lines.slice(0, MAX_LISTED), ...more].map((line) => `  ${line}`).join('\n')
}

/** A WebSocket fails with an event that is no `Error`, and a host with several addresses with an error that has no message. */
export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join(', ')
  return typeof error === 'object' && error && 'message' in error ? String(error.message) : String(error)
}
