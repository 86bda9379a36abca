import { armsOf, COMPARED } from '../../agentic/pairing.ts'
import { agenticSchema } from '../../agentic/schema.ts'
import { readPublished } from '../../published.ts'
import { plural } from '../../terminal.ts'
import { type Cost, cost, type SideOf } from '../side.ts'

const KINDS = [
  ['payload_total_tokens', 'tokens'],
  ['client_prompt_tokens', 'tokens'],
  ['tool_calls', 'calls'],
  ['duration_ms', 'time'],
] as const

export const sideOf: SideOf = (outputDir, file) => {
  const { harness, results, stacks } = readPublished(outputDir, file, agenticSchema)
  const { harness_errors, prompt_mismatches } = harness
  return {
    harness,
    harnessErrors: harness_errors.length,
    problems:
      prompt_mismatches.length > 0 ? [`sent another prompt to ${plural(prompt_mismatches.length, 'cell')}`] : [],
    arms: armsOf(results).map(({ stack, agent, model, tasks }) => {
      const probe = stacks.find(({ id }) => id === stack)
      const perTask = KINDS.map(([quantity, kind]): Cost => {
        const values = [...tasks].flatMap(([task, { [quantity]: value }]) =>
          value === null ? [] : [[task, value] as const],
        )
        return { name: COMPARED[quantity], kind, values: new Map(values) }
      })
      return {
        kind: 'stack',
        names: [stack, agent, ...(model === null ? [] : [model])],
        version: probe?.version ?? null,
        steady: results.some((result) => result.agent === agent && result.model === model && result.scripted),
        cases: tasks,
        costs: [...perTask, { ...cost('Schema tokens', 'tokens', [probe?.tools_list_tokens]), exact: true }],
      }
    }),
  }
}
