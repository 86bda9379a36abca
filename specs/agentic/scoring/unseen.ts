import { payloadSchema, type RunDetail } from '../../../reporters/agentic/record.ts'
import { unseenOf } from '../../../reporters/agentic/unseen.ts'
import type { Player } from '../../../setup/agents/player.ts'

/** With no tap, these would count nothing and read as a cost of 0. */
const FROM_THE_TAP = [
  ...payloadSchema.keyof().options,
  'unread_messages',
  'time_split_ms',
  'result_tokens',
  'result_image_tokens',
  'reread_input_tokens',
  'delivered_text_tokens',
  'truncated_results',
  'answer_in_payload',
  'answer_reached_model',
  'bait_in_payload',
  'bait_reached_model',
] satisfies (keyof RunDetail)[]

/** Counted at the gateway, or else derived from the tap. */
const FROM_EITHER = [
  'task_tokens',
  'task_tokens_basis',
  'fresh_task_tokens',
  'cached_task_tokens',
] satisfies (keyof RunDetail)[]

/** Makes null whatever no witness saw of a user's agent. It never gives an account of its own calls. */
export function withoutUnseen(record: RunDetail, player: Player | undefined): RunDetail {
  if (!player?.own) return record
  const { browser } = player.own
  const fields = browser ? [...FROM_THE_TAP, ...(player.model === null ? FROM_EITHER : [])] : []
  return {
    ...record,
    ...Object.fromEntries(fields.map((field) => [field, null])),
    unseen: unseenOf(player),
    tool_calls: { transport: browser ? null : record.tool_calls.transport, client: null },
    client_meta_calls: null,
  }
}
