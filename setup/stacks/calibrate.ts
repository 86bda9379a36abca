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

const lessons = new WeakMap<object, Map<string, Lesson>>()

/** Learns a stack's dialect once for these settings, so that the suites of one command drive it alike. */
export async function calibrate(stack: Stack, server: FixtureServer, settings: object): Promise<Lesson> {
  const known = lessons.get(settings) ?? new Map<string, Lesson>()
  const lesson = known.get(stack.id) ?? (await learnOnOwnStart(stack, server))
  lessons.set(settings, known.set(stack.id, lesson))
  return lesson
}

async function learnOnOwnStart(stack: Stack, server: FixtureServer): Promise<Lesson> {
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
