import { UsageError } from './usage-error.ts'

const REASONS = new Map([
  ['EACCES', 'you have no permission to write there'],
  ['EPERM', 'you have no permission to write there'],
  ['EROFS', 'it is on a read-only file system'],
])

/** Runs `write`, and says what to do if the folder does not let it. */
export function writingTo<Result>(folder: string, write: () => Result): Result {
  try {
    return write()
  } catch (error) {
    const reason = error instanceof Error && 'code' in error && REASONS.get(String(error.code))
    if (!reason) throw error
    throw new UsageError(`Cannot write to ${folder}: ${reason}. Make it writable, or copy it and name the copy.`, {
      cause: error,
    })
  }
}
