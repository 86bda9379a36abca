import { globSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { UsageError } from '../base/usage-error.ts'
import { learnedDialectSchema, learningSchema, toolsOf } from '../dialects/learning/spec.ts'
import { readRun } from '../evidence/run-folder.ts'
import type { Lesson } from './calibrate.ts'

const SETTING = 'WIREBENCH_DIALECTS_FROM (--dialects-from)'
const FIX = 'Name another output folder, or leave the setting out to learn a dialect anew.'

const stackSchema = z.object({ id: z.string(), learned_dialect: learnedDialectSchema, learning: learningSchema })
const detailsSchema = z.object({ stacks: z.array(stackSchema.nullable().catch(null)) }).catch({ stacks: [] })

/** What was last learned of a stack in an output folder. `listed` are the tools that its server has today. */
export function storedLesson(outputDir: string, id: string, listed: unknown[]): Lesson {
  const stored = globSync('runs/*/plan.json', { cwd: outputDir })
    .sort()
    .flatMap((plan) => detailsSchema.parse(readRun(join(outputDir, dirname(plan))).plan.details).stacks)
    .findLast((stack) => stack?.id === id)
  if (!stored) throw new UsageError(`${SETTING} is ${outputDir}, which holds no learned dialect for "${id}". ${FIX}`)
  // A call to a tool that is gone would be held against the server.
  const gone = toolsOf(stored.learned_dialect).filter((tool) => !listed.includes(tool))
  if (gone.length > 0)
    throw new UsageError(`The dialect in ${outputDir} calls ${gone.join(', ')}, which "${id}" does not list. ${FIX}`)
  return { dialect: stored.learned_dialect, learning: stored.learning }
}
