import type { AgenticDocument } from './schema.ts'
import { graded } from './tally.ts'

type Result = AgenticDocument['results'][number]

export type UnsureRun = Result['run_details'][number] & { unsure: string; result: Result }

/** The runs that a person should read. Passes come first, since a false pass is the worse error. */
export function unsureRuns({ results }: AgenticDocument): UnsureRun[] {
  return results
    .flatMap((result) =>
      graded(result.run_details).flatMap((run) => (run.unsure ? { ...run, unsure: run.unsure, result } : [])),
    )
    .sort((a, b) => Number(b.correct) - Number(a.correct))
}
