import { onTestFinished, vi } from 'vitest'

/** What is said on stderr from here to the end of the test, a line for each message. */
export function hearWarnings() {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => spy.mockRestore())
  return () => spy.mock.calls.join('\n')
}
