import type { FixtureServer } from '../../fixtures/server.ts'
import { deadlineIn } from '../base/clock.ts'
import type { LearnedDialect, Learning } from '../dialects/learning/spec.ts'
import { openStack } from '../dialects/open.ts'
import { withScope } from '../process/scope.ts'
import type { Stack } from './stack.ts'
import { withTap } from './tapped.ts'

const FILE = 'sheet-music.txt'
/** Each call has a limit of its own. This one is for a handshake that never ends. */
const LONGEST_SECONDS = 600

export interface Lesson {
  dialect: LearnedDialect | null
  learning: Learning | null
}

/** Learns a stack's dialect, on a start of the stack that nothing else uses. */
export async function calibrate(stack: Stack, server: FixtureServer): Promise<Lesson> {
  const { learnDialect } = await import('../dialects/learning/learn.ts')
  return withScope((scope) => {
    const uploads = { files: { [FILE]: 'do re mi' }, byFullPath: true }
    return withTap(
      stack,
      scope,
      ({ connection }) =>
        learnDialect({
          connect: async () => (await openStack({ connection, scope, signal: deadlineIn(LONGEST_SECONDS) })).client,
          server,
          file: FILE,
        }),
      uploads,
    )
  })
}
