import { z } from 'zod'
import { truthSchema } from '../../fixtures/tasks/task.ts'
import { probeSchema } from '../../setup/stacks/probe.ts'
import { type Player, playerSchema } from '../../setup/agents/player.ts'

/** The task of the block that measures what merely connecting costs. */
export const BASELINE = 'baseline'

export const armSchema = z.object({
  agent: z.string(),
  model: z.string().nullable(),
  /** Null for an agent that brings its own browser, and in the baseline that has no stack. */
  stack: z.string().nullable(),
})

export const plannedTaskSchema = z.object({
  id: z.string(),
  family: z
    .string()
    .optional()
    .describe('Tasks of one family are variants of one page, and count as one unit in every interval and test'),
  set: z.string(),
  shape: z.string(),
  abilities: z
    .array(z.string())
    .nullable()
    .default(null)
    .describe("What it needs of a stack. Null for the user's own tasks"),
  chance: z
    .number()
    .nullable()
    .default(null)
    .describe('How often blind guessing passes it, if it does. Such a task is left out of summary and comparisons'),
  live_site: z.boolean(),
  acts: z.boolean(),
  prompt_text: z.string(),
  task_sha256: z.string().nullable().default(null).describe('Of its prompt, its truth and the code of its site'),
  script_sha256: z
    .string()
    .nullable()
    .default(null)
    .describe('Of the same, and of its playbook with the code that it calls. Null if it has no playbook'),
})

const blockSchema = z.object({
  task: z.string(),
  run: z.number(),
  truth: truthSchema,
  /** In the order in which they run. */
  arms: z.array(armSchema),
})

/** The agentic suite's part of `plan.json`. */
export const agenticPlanSchema = z.object({
  seed: z.number(),
  sample: z.boolean(),
  whole_sets: z.boolean(),
  prompt_template: z.string(),
  baseline_prompt: z.string(),
  players: z.array(playerSchema),
  stacks: z.array(probeSchema),
  tasks: z.array(plannedTaskSchema),
  skipped_tasks: z.array(z.object({ id: z.string(), reason: z.string() })),
  /** Stacks that run, but not under this agent. */
  skipped_arms: z.array(armSchema.extend({ reason: z.string() })),
  notes: z.array(z.string()),
  /** The user's own figures, for projections. */
  prices: z.record(z.string(), z.number()).nullable(),
  turn_latency_seconds: z.number().nullable(),
  blocks: z.array(blockSchema),
})

export type Arm = z.infer<typeof armSchema>
export type Block = z.infer<typeof blockSchema>
export type AgenticPlan = z.infer<typeof agenticPlanSchema>

export interface Cell extends Arm {
  id: string
  title: string
  block: Block
}

export function cellsOf(block: Block): Cell[] {
  return block.arms.map((arm) => ({
    ...arm,
    block,
    id: [block.task, block.run, arm.stack ?? 'no stack', arm.agent, arm.model]
      .filter((part) => part !== null)
      .join('|'),
    title: armTitle(arm),
  }))
}

export function armTitle({ stack, agent, model }: Arm): string {
  return [stack ?? 'no stack', agent, model].filter(Boolean).join(' · ')
}

export function playerOf({ players }: AgenticPlan, { agent, model }: Arm): Player | undefined {
  return players.find((player) => player.agent === agent && player.model === model)
}

export function promptOf(plan: AgenticPlan, task: string): string {
  return plan.tasks.find(({ id }) => id === task)?.prompt_text ?? plan.baseline_prompt
}
