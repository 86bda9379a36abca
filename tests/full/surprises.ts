import { failureOf } from './recorded.ts'

/** A line for each of these tasks on each of these stacks that an agentic.json lacks, or that ended otherwise than expected. */
export function surprisesIn({ results }, stacks, tasks) {
  return stacks.flatMap((stack) =>
    tasks.flatMap((task) => {
      const { outcome = 'correct', reason = null, cause } = failureOf(stack, task) ?? {}
      const expected = `${task} on ${stack}: expected ${outcome}${cause ? ` (${reason}: ${cause})` : ''}`
      const runs = results
        .filter((result) => result.agent === 'scripted' && result.stack === stack && result.task === task)
        .flatMap(({ run_details }) => run_details)
      if (runs.length === 0) return `${expected}, and it did not run`
      return runs
        .filter((run) => run.outcome !== outcome || run.outcome_reason !== reason)
        .map((run) => {
          const why = [run.outcome_reason, run.outcome_detail].filter(Boolean).join(': ')
          return `${expected}, and got ${run.outcome}${why && ` (${why})`}. See ${run.evidence}`
        })
    }),
  )
}
