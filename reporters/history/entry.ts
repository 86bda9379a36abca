import { z } from 'zod'
import { probeSchema } from '../../setup/stacks/probe.ts'
import type { ComparedArm, Cost, Side } from '../compare/side.ts'
import { runHeaderSchema, stamp, stampSchema } from '../run-header.ts'

const hash = z.string().nullable().optional()

const caseSchema = z.object({
  name: z.string().describe('A task, or a check'),
  family: z.string().optional(),
  labels: z.object({ set: z.string(), abilities: z.array(z.string()), prompt_sha256: z.string() }).optional(),
  task_sha256: hash,
  script_sha256: hash,
})

const costSchema = z.object({
  name: z.string(),
  kind: z.enum(['tokens', 'calls', 'time', 'memory']),
  scoring: z.enum(['first', 'later']).optional(),
  ungated: z.boolean().optional(),
  exact: z.boolean().optional(),
  lead: z.boolean().optional(),
  runs: z.array(z.array(z.number())).optional().describe("For each case, its correct runs' values"),
  keys: z.array(z.string()).optional().describe('What each value is of. Without this, there is one for each case'),
  values: z.array(z.number().nullable()),
})

const armSchema = z.object({
  kind: z.enum(['stack', 'browser']),
  names: z.array(z.string()).min(1).describe('Its id, and then its agent and model if it has them'),
  version: z.string().nullable(),
  version_source: probeSchema.shape.version_source,
  start: probeSchema.pick({ launch: true, transport: true }).optional(),
  dialect: z
    .object({ id: z.string().nullable(), sha256: z.string().nullable(), learned: z.boolean().optional() })
    .optional(),
  tools: z.record(z.string(), z.number()).optional().describe("The tokens of each tool's schema"),
  by_task: z.boolean(),
  steady: z.boolean().describe('Nothing in it varies by chance'),
  trials: z
    .array(z.tuple([z.number(), z.number()]).nullable())
    .describe('For each case, its passes and graded runs. Null if it was not run'),
  costs: z.array(costSchema),
})

/** `history/<id>.json`: all that `compare` and `history` need of one run. Its lists are columns, to keep it small. */
export const entrySchema = stampSchema.extend({
  suite: z.string(),
  harness: runHeaderSchema.extend({ run_id: z.string().regex(/^[\w-]+$/) }),
  part_run_id: z.string().optional(),
  harness_errors: z.number(),
  problems: z.array(z.string()).describe('Why its measurement is not valid'),
  failed_gates: z.array(z.string()).describe('Any makes it an investigation'),
  if_old_scoring: z.string().optional(),
  cases: z.array(caseSchema),
  arms: z.array(armSchema),
})

export type Entry = z.infer<typeof entrySchema>

export function entryOf(suite: string, side: Side, failedGates: string[]): Entry {
  const cases = new Map<string, Entry['cases'][number]>()
  for (const arm of side.arms)
    for (const name of [...arm.cases.keys(), ...(arm.ungraded ?? [])])
      cases.set(name, {
        name,
        family: arm.cases.get(name)?.family ?? cases.get(name)?.family,
        labels: arm.labels?.get(name),
        task_sha256: arm.tasks?.get(name),
        script_sha256: arm.scripts?.get(name),
      })
  const names = [...cases.keys()]
  return entrySchema.parse({
    ...stamp(),
    suite,
    // The pins say again what the cases and the arms hold.
    harness: { ...side.harness, run_config: { ...side.harness.run_config, pins: undefined } },
    part_run_id: side.partRunId,
    harness_errors: side.harnessErrors ?? 0,
    problems: side.problems ?? [],
    failed_gates: failedGates,
    if_old_scoring: side.ifOldScoring,
    cases: [...cases.values()],
    arms: side.arms.map((arm) => packArm(arm, names)),
  })
}

export function sideIn(entry: Entry): Side {
  const { cases } = entry
  const column = <Value>(valueOf: (own: Entry['cases'][number]) => Value | undefined): Map<string, Value> =>
    byKey(
      cases.map(({ name }) => name),
      cases.map(valueOf),
    )
  const shared = {
    tasks: column(({ task_sha256 }) => task_sha256),
    scripts: column(({ script_sha256 }) => script_sha256),
    labels: column(({ labels }) => labels),
  }
  const families = column(({ family }) => family)
  const names = cases.map(({ name }) => name)
  const arms = entry.arms.map(({ version_source, by_task, tools, trials, costs, ...arm }): ComparedArm => {
    const graded = trials.map((own, index) =>
      own?.[1] ? { passes: own[0], runs: own[1], family: cases[index]?.family } : undefined,
    )
    return {
      ...arm,
      ...shared,
      versionSource: version_source,
      byTask: by_task,
      tools: tools && new Map(Object.entries(tools)),
      cases: byKey(names, graded),
      ungraded: names.filter((_, index) => trials[index]?.[1] === 0),
      costs: costs.map(({ keys = names, values, runs, ...cost }) => ({
        ...cost,
        values: byKey(
          keys,
          values.map((value) => value ?? undefined),
        ),
        ...(runs && { runs: byKey(names, runs), families }),
      })),
    }
  })
  return {
    harness: entry.harness,
    partRunId: entry.part_run_id,
    harnessErrors: entry.harness_errors,
    problems: entry.problems,
    ifOldScoring: entry.if_old_scoring,
    arms,
  }
}

function packArm(arm: ComparedArm, names: string[]): Entry['arms'][number] {
  const trialsOf = (name: string): [number, number] | null => {
    const own = arm.cases.get(name)
    return own ? [own.passes, own.runs] : arm.ungraded?.includes(name) ? [0, 0] : null
  }
  return {
    ...arm,
    version_source: arm.versionSource ?? null,
    tools: arm.tools && Object.fromEntries(arm.tools),
    by_task: arm.byTask ?? false,
    trials: names.map(trialsOf),
    costs: arm.costs.map((cost) => packCost(cost, names)),
  }
}

function packCost({ values, runs, ...cost }: Cost, names: string[]): z.infer<typeof costSchema> {
  return runs
    ? {
        ...cost,
        values: names.map((name) => values.get(name) ?? null),
        runs: names.map((name) => runs.get(name) ?? []),
      }
    : { ...cost, keys: [...values.keys()], values: [...values.values()] }
}

function byKey<Value>(keys: string[], values: (Value | undefined)[]): Map<string, Value> {
  const map = new Map<string, Value>()
  for (const [index, key] of keys.entries()) {
    const value = values[index]
    if (value !== undefined) map.set(key, value)
  }
  return map
}
