import { OWN_SET } from '../../setup/config/own-tasks.ts'
import { paint, plain } from '../terminal.ts'
import { stackTitle } from './rows.ts'
import type { AgenticDocument } from './schema.ts'

const MOST_LISTED = 10

/** Why the user's own steps failed, in full, since it is their author who can mend them. */
export function ownFailures({ tasks, results, summary }: AgenticDocument): string[] {
  const own = new Set(tasks.filter(({ set }) => set === OWN_SET).map(({ id }) => id))
  const scripted = new Set(summary.filter((arm) => arm.scripted).map(({ agent }) => agent))
  const failures = results
    .filter(({ task, agent }) => own.has(task) && scripted.has(agent))
    .flatMap(({ task, stack, run_details }) =>
      run_details.flatMap(({ correct, outcome_detail: why }) => (correct || !why ? [] : { task, stack, why })),
    )
  const alike = Map.groupBy(failures, ({ task, why }) => `${task}\n${why}`)
  return [...alike].slice(0, MOST_LISTED).map(([text, cells]) => {
    const [task, ...lines] = text.split('\n').map(plain)
    const stacks = new Set(cells.map((cell) => plain(stackTitle(cell))))
    return [paint('bold', `${task} on ${[...stacks].join(', ')}`), ...lines.map((line) => `  ${line}`)].join('\n')
  })
}
