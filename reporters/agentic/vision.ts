import { z } from 'zod'
import { ratio } from '../statistics/describe.ts'
import type { RunDetail } from './record.ts'

export const VISION_CLAIM =
  'This says how many images each stack used per correct run, on these tasks and with these agents. It does not say that a stack needs vision in general: a chosen image is one that the agent asked for.'

export const visionSchema = z.object({
  vision_required: z.boolean().nullable().describe('No correct run did without an image. Null with no correct run'),
  vision_mode: z.enum(['none', 'forced', 'chosen', 'mixed']),
  total_runs: z.number(),
  correct_runs: z.number(),
  text_only_runs: z.number(),
  text_only_correct_runs: z.number(),
  text_only_correct_rate: z.number().nullable().describe('The share of the correct runs that used no image'),
  images_per_correct_run: z.number().nullable(),
  image_blocks_forced: z.number(),
  image_blocks_chosen: z.number(),
  image_sources: z.array(z.string()),
})

/** Of the runs whose results were seen. */
export function visionOf(all: RunDetail[]): z.infer<typeof visionSchema> {
  const runs = all.filter((run) => run.image_blocks !== null)
  const sum = (of: RunDetail[], key: 'image_blocks' | 'image_blocks_forced' | 'image_blocks_chosen'): number =>
    of.reduce((total, run) => total + (run[key] ?? 0), 0)
  const correct = runs.filter((run) => run.correct)
  const textOnlyCorrect = correct.filter((run) => run.text_only).length
  const forced = sum(runs, 'image_blocks_forced')
  const chosen = sum(runs, 'image_blocks_chosen')
  return {
    vision_required: correct.length > 0 ? textOnlyCorrect === 0 : null,
    vision_mode: forced > 0 ? (chosen > 0 ? 'mixed' : 'forced') : chosen > 0 ? 'chosen' : 'none',
    total_runs: runs.length,
    correct_runs: correct.length,
    text_only_runs: runs.filter((run) => run.text_only).length,
    text_only_correct_runs: textOnlyCorrect,
    text_only_correct_rate: ratio(textOnlyCorrect, correct.length),
    images_per_correct_run: ratio(sum(correct, 'image_blocks'), correct.length),
    image_blocks_forced: forced,
    image_blocks_chosen: chosen,
    image_sources: [...new Set(runs.flatMap((run) => run.image_sources ?? []))].sort(),
  }
}
