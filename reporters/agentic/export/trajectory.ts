import type { StoredCell } from '../../../setup/evidence/cell-folder.ts'
import { contentOf, statusOf } from '../../../setup/witnesses/tap/content.ts'
import { isJson } from '../../../setup/base/loose-json.ts'
import { type Call, readConversation } from '../../../setup/witnesses/tap/conversation.ts'
import type { Frame } from '../../../setup/witnesses/tap/frames.ts'
import type { RunDetail } from '../record.ts'
import type { AgenticDocument } from '../schema.ts'

const NOTES =
  'One step for each tool call, with the result as the stack returned it. An agent may have cut it before the model saw it.'

type Files = Record<string, string | Uint8Array>

/**
 * One cell in ATIF v1.8, as `<name>.json` and the images that it refers to. Results are as the stack returned them,
 * before any cut by the agent. A model's reasoning is left out.
 */
export function trajectoryFiles(
  document: AgenticDocument,
  { agent, model, stack, task, scripted }: AgenticDocument['results'][number],
  run: RunDetail,
  cell: StoredCell,
): Files {
  const { name } = cell
  const files: Files = {}
  const at = (ms: number): string => new Date(Date.parse(run.started_at) + ms).toISOString()
  const byAgent = { source: 'agent', ...(scripted && { llm_call_count: 0 }) }
  const calls = readConversation(cell.lines<Frame>('tap.jsonl')).calls.map((call, index) => {
    const id = `call-${index + 1}`
    const content = observed(call, `images/${name}-${id}`, files)
    return {
      ...byAgent,
      timestamp: at(call.sentAt),
      message: '',
      tool_calls: [
        {
          tool_call_id: id,
          function_name: call.tool,
          arguments: isJson(call.arguments) ? call.arguments : { value: call.arguments },
        },
      ],
      ...(call.answeredAt !== null && { observation: { results: [{ source_call_id: id, content }] } }),
      extra: { status: statusOf(call) },
    }
  })
  const steps = [
    { source: 'user', timestamp: at(0), message: document.tasks.find(({ id }) => id === task)?.prompt_text ?? '' },
    ...calls,
    ...(run.answer === null ? [] : [{ ...byAgent, timestamp: at(run.duration_ms), message: run.answer }]),
  ]

  const tools = document.stacks.find(({ id }) => id === stack)?.tools_catalog ?? []
  const tokens = run.client_tokens
  const trajectory = {
    schema_version: 'ATIF-v1.8',
    session_id: document.harness.run_id,
    trajectory_id: name,
    agent: {
      name: agent,
      version: document.agents.find(({ id }) => id === agent)?.version ?? 'unknown',
      model_name: model ?? undefined,
      tool_definitions: tools.map((tool) => ({
        type: 'function',
        function: { name: tool.name, description: tool.description, parameters: tool.inputSchema },
      })),
    },
    notes: stack === null ? run.unseen : NOTES,
    steps: steps.map((step, index) => ({ step_id: index + 1, ...step })),
    final_metrics: {
      total_steps: steps.length,
      ...(tokens && {
        total_prompt_tokens: tokens.input + tokens.cached,
        total_cached_tokens: tokens.cached,
        total_completion_tokens: tokens.output,
      }),
    },
    extra: { task, stack, run: run.run, scripted, outcome: run.outcome, outcome_reason: run.outcome_reason },
  }
  return { ...files, [`${name}.json`]: `${JSON.stringify(trajectory, null, 1)}\n` }
}

/** Text alone is a string. Images make it a list of parts, and are added to `files`. */
function observed(call: Call, prefix: string, files: Files): string | object[] {
  const { texts, images } = contentOf(call.result)
  const text = call.error ? JSON.stringify(call.error) : texts.join('\n')
  const parts = images.map(({ data, mimeType }, index) => {
    const extension = /^image\/(png|jpeg|webp|gif)$/.exec(mimeType)?.[1]
    if (!extension) return { type: 'text', text: `[An image of a type that ATIF cannot hold: ${mimeType}]` }
    const path = `${prefix}-${index + 1}.${extension}`
    files[path] = Buffer.from(data, 'base64')
    return { type: 'image', source: { media_type: mimeType, path } }
  })
  return parts.length > 0 ? [{ type: 'text', text }, ...parts] : text
}
