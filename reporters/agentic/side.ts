import { countTokens } from '../../setup/evidence/tokens.ts'
import { METRICS } from './metrics.ts'
import { armsOf, COMPARED, type Compared } from './pairing.ts'
import { stackTitle } from './rows.ts'
import { agenticSchema } from './schema.ts'
import { readPublished } from '../published.ts'
import { plural } from '../terminal.ts'
import { type Cost, cost, type SideOf } from '../compare/side.ts'

const KINDS = [
  ['task_tokens', 'tokens'],
  ['result_tokens', 'tokens'],
  ['cached_task_tokens', 'tokens'],
  ['payload_total_tokens', 'tokens'],
  ['client_prompt_tokens', 'tokens'],
  ['tool_calls', 'calls'],
  ['duration_ms', 'time'],
] as const

const SCORING: Partial<Record<Compared, Cost['scoring']>> = {
  task_tokens: 'later',
  result_tokens: 'later',
  cached_task_tokens: 'later',
  payload_total_tokens: 'first',
}

const LEAD: Compared[] = ['task_tokens', 'result_tokens', 'tool_calls', 'duration_ms']

export const sideOf: SideOf = (outputDir, file) => {
  const { harness, agents, results, stacks, tasks: planned } = readPublished(outputDir, file, agenticSchema)
  const { harness_errors, prompt_mismatches } = harness
  const families = new Map(planned.map(({ id, family }) => [id, family]))
  const labels = new Map(
    planned.flatMap(({ id, set, abilities, chance, prompt_sha256 }) =>
      chance === null ? [[id, { set, abilities: abilities ?? [], prompt_sha256 }] as const] : [],
    ),
  )
  return {
    harness,
    harnessErrors: harness_errors.length,
    problems:
      prompt_mismatches.length > 0 ? [`sent another prompt to ${plural(prompt_mismatches.length, 'cell')}`] : [],
    ifOldScoring: 'Payload tokens stand in for task and result tokens, which scoring version 1 lacks.',
    arms: armsOf(results, planned).map(({ stack, agent, model, tasks }) => {
      const probe = stacks.find(({ id }) => id === stack)
      const own = results.filter((result) => result.stack === stack && result.agent === agent && result.model === model)
      const steady = own.some(({ scripted }) => scripted)
      const perTask = KINDS.map(([quantity, kind]): Cost => {
        const values = [...tasks].flatMap(([task, { [quantity]: value }]) =>
          value === null ? [] : [[task, value] as const],
        )
        const runs = own.map(
          ({ task, run_details }) =>
            [task, run_details.flatMap((run) => (run.correct ? (METRICS[quantity](run) ?? []) : []))] as const,
        )
        const ungated = quantity === 'cached_task_tokens'
        return {
          name: COMPARED[quantity],
          kind,
          values: new Map(values),
          runs: new Map(runs),
          families,
          ungated,
          lead: LEAD.includes(quantity),
          scoring: SCORING[quantity],
        }
      })
      return {
        kind: 'stack',
        names: [stackTitle({ stack }), agent, ...(model === null ? [] : [model])],
        version: (stack === null ? agents.find(({ id }) => id === agent) : probe)?.version ?? null,
        versionSource: probe?.version_source,
        start: probe,
        dialect:
          steady && probe
            ? { id: probe.dialect, sha256: probe.dialect_code_sha256, learned: probe.dialect_origin === 'learned' }
            : undefined,
        tools: probe?.tools_catalog ? toolTokens(probe.tools_catalog) : undefined,
        tasks: new Map(planned.map(({ id, task_sha256 }) => [id, task_sha256])),
        scripts: new Map(planned.map(({ id, task_sha256, script_sha256 }) => [id, script_sha256 ?? task_sha256])),
        byTask: true,
        steady,
        cases: tasks,
        ungraded: own.flatMap(({ task }) => (tasks.has(task) ? [] : task)),
        labels,
        costs: [
          ...perTask,
          { ...cost('Schema tokens', 'tokens', [probe?.tools_list_tokens]), exact: true, lead: true },
        ],
      }
    }),
  }
}

function toolTokens(catalog: Record<string, unknown>[]): Map<string, number> {
  return new Map(catalog.map((tool) => [String(tool.name), countTokens(JSON.stringify(tool)).tokens]))
}
