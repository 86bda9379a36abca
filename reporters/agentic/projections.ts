import { mean, sum } from 'simple-statistics'
import { z } from 'zod'
import { type AgenticPlan, armSchema } from '../../specs/agentic/plan-schema.ts'
import { ratio } from '../statistics/describe.ts'
import type { RunDetail } from './record.ts'
import { groupRows, recordsOf, type Row } from './rows.ts'
import { graded } from './tally.ts'

const NOTE = 'Projections from the prices and turn latency in your config. Nothing here was billed or timed.'

const costSchema = z
  .object({
    usd_per_1000_runs: z.number(),
    usd_per_correct_run: z.number().nullable().describe('What all runs cost, failed ones too, over the correct ones'),
  })
  .nullable()

export const projectionsSchema = z.object({
  note: z.string(),
  prices: z.record(z.string(), z.number()).nullable(),
  turn_latency_seconds: z.number().nullable(),
  arms: z.array(
    armSchema.extend({
      token_basis: z
        .enum(['model', 'derived'])
        .describe("The model server's counts if every run has them. Otherwise task_tokens, which holds no reasoning"),
      uncached: costSchema.describe('Null without the prices input and output'),
      cached: costSchema.describe('Null without cachedInput too'),
      seconds_per_run: z.number().nullable().describe('The mean of tool time, plus the latency for each turn'),
    }),
  ),
})

type Projections = z.infer<typeof projectionsSchema>
type Tokens = NonNullable<RunDetail['client_tokens']>

/** Null unless the user gave something to project from. */
export function projectionsOf(
  { prices, turn_latency_seconds }: AgenticPlan,
  rows: Row[],
  scoring: number,
): Projections | null {
  const { input, output, cachedInput, cacheWrite = input } = prices ?? {}
  if ((input === undefined || output === undefined) && turn_latency_seconds === null) return null

  const arms = groupRows(rows, ({ agent, model, stack }) => [agent, model, stack]).flatMap(([first, group]) => {
    const runs = graded(recordsOf(group))
    if (runs.every((run) => run.task_tokens === null && run.unseen !== null)) return []
    const counted = runs.flatMap((run) => run.client_tokens ?? [])
    const byModel = counted.length === runs.length
    const tokens = byModel ? counted : runs.map(scoring === 1 ? tokensOfText : tokensOfTask)
    const splitKnown =
      scoring > 1 || byModel || first.model === null || runs.every((run) => turnsOf(run) === run.steps.length + 1)
    const cost = (fresh: number | undefined, reread: number | undefined): z.infer<typeof costSchema> => {
      if (fresh === undefined || reread === undefined || output === undefined) return null
      const usd = sum(tokens.map((run) => run.input * fresh + run.cached * reread + run.output * output)) / 1e6
      const correct = runs.filter((run) => run.correct).length
      return { usd_per_1000_runs: (usd / runs.length) * 1000, usd_per_correct_run: ratio(usd, correct) }
    }
    const seconds = (latency: number): number => mean(runs.map((run) => toolSeconds(run) + latency * turnsOf(run)))
    return {
      agent: first.agent,
      model: first.model,
      stack: first.stack,
      token_basis: byModel ? ('model' as const) : ('derived' as const),
      uncached: cost(input, input),
      cached: splitKnown ? cost(cacheWrite, cachedInput) : null,
      seconds_per_run: turn_latency_seconds === null || first.stack === null ? null : seconds(turn_latency_seconds),
    }
  })
  return { note: NOTE, prices, turn_latency_seconds, arms }
}

/** With a cache that starts empty, each token of the conversation is written once and read on every later turn. */
function tokensOfTask(run: RunDetail): Tokens {
  const input = run.fresh_task_tokens ?? 0
  return { input, cached: (run.task_tokens ?? 0) - input, output: outputOf(run) }
}

function outputOf({ steps, answer_tokens }: RunDetail): number {
  return sum(steps.map((step) => step.argument_tokens)) + (answer_tokens ?? 0)
}

/** Scoring version 1, which knows only text blocks and images. */
function tokensOfText(run: RunDetail): Tokens {
  const { steps } = run
  const reread_input_tokens = run.reread_input_tokens ?? 0
  const added = steps.map((step) => step.argument_tokens + step.text_tokens + step.image_tokens)
  const rereadSteps = sum(added.map((tokens, index) => tokens * (steps.length - index)))
  const opening = (reread_input_tokens - rereadSteps) / (steps.length + 1)
  const input = opening + sum(added)
  return { input, cached: reread_input_tokens - input, output: outputOf(run) }
}

function turnsOf({ agent_turns, steps }: RunDetail): number {
  return agent_turns ?? steps.length + 1
}

function toolSeconds({ steps }: RunDetail): number {
  return sum(steps.map(({ duration_ms }) => duration_ms ?? 0)) / 1000
}
