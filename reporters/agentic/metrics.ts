import { z } from 'zod'
import { added } from '../added.ts'
import { type Spread, spreadOf, spreadSchema } from '../statistics/describe.ts'
import type { RunDetail } from './record.ts'

/** What is aggregated over runs. */
export const METRICS = {
  tool_calls: (run) => run.tool_calls.transport,
  client_tool_calls: (run) => run.tool_calls.client,
  client_meta_calls: (run) => run.client_meta_calls,
  time_to_first_action_ms: (run) => run.time_to_first_action_ms,
  agent_turns: (run) => run.agent_turns,
  duration_ms: (run) => run.duration_ms,
  model_ms: (run) => run.time_split_ms?.model ?? null,
  tools_ms: (run) => run.time_split_ms?.tools ?? null,
  other_ms: (run) => run.time_split_ms?.other ?? null,
  text_tokens: (run) => run.text_tokens,
  payload_tokens: (run) => run.payload_tokens,
  image_blocks: (run) => run.image_blocks,
  image_bytes: (run) => run.image_bytes,
  image_tokens: (run) => run.image_tokens,
  payload_total_tokens: (run) => run.payload_total_tokens,
  image_token_share: (run) => run.image_token_share,
  payload_bytes: (run) => run.payload_bytes,
  reread_input_tokens: (run) => run.reread_input_tokens,
  delivered_text_tokens: (run) => run.delivered_text_tokens,
  truncated_results: (run) => run.truncated_results,
  client_input_tokens: (run) => run.client_tokens?.input ?? null,
  client_cached_tokens: (run) => run.client_tokens?.cached ?? null,
  client_output_tokens: (run) => run.client_tokens?.output ?? null,
  // Input and cached together, which does not depend on a warm cache.
  client_prompt_tokens: (run) => (run.client_tokens ? run.client_tokens.input + run.client_tokens.cached : null),
  task_tokens: (run) => run.task_tokens,
  cached_task_tokens: (run) => run.cached_task_tokens,
  result_tokens: (run) => run.result_tokens,
} satisfies Record<string, (run: RunDetail) => number | null>

export type Metric = keyof typeof METRICS

/** An object with one key for each metric, its name followed by `suffix`. */
export function perMetric<Suffix extends string, Value>(
  suffix: Suffix,
  valueOf: (metric: Metric) => Value,
): Record<`${Metric}${Suffix}`, Value> {
  const entries = (Object.keys(METRICS) as Metric[]).map((metric) => [metric + suffix, valueOf(metric)])
  return Object.fromEntries(entries) as Record<`${Metric}${Suffix}`, Value>
}

export const aggregatesSchema = z.object(perMetric('', () => added(spreadSchema)))

export function aggregate(runs: RunDetail[]): Record<Metric, Spread | null> {
  return perMetric('', (metric) => spreadOf(runs.map(METRICS[metric])))
}
