import { type Json, objectsOf, parseJson, textsOf } from '../../base/loose-json.ts'
import type { Protocol, ToolResult } from './protocols/protocol.ts'

/** The name under which every agent knows the stack, so that no model sees a vendor's. */
export const SERVER_NAME = 'browser'
export const TOOL_PREFIX = `mcp__${SERVER_NAME}__`

/** Whether an agent offers the stack's tool under this name. Agents add a prefix, and replace punctuation. */
export function isOfferedAs(tool: string, offered: string): boolean {
  const plain = (name: string): string => name.replaceAll(/\W/g, '_')
  return plain(offered) === plain(tool) || plain(offered) === plain(TOOL_PREFIX + tool)
}

/** The tool results in these messages. Chat completions can carry a result's images only in a message after it. */
export function resultsIn(protocol: Protocol, messages: Json[]): ToolResult[] {
  const results: ToolResult[] = []
  for (const item of messages.flatMap((message) => protocol.items(message))) {
    if (item.kind === 'result') results.push(item)
    if (item.kind === 'image') results.at(-1)?.images.push(item.data)
  }
  return results
}

/** A result's text without the agent's wrapping: Codex's line about time, and the JSON in which older releases put it. */
export function unwrap({ texts }: ToolResult): string {
  const whole = texts.join('\n')
  const text = whole.replace(/^Wall time: .*\nOutput:\n?/, '')
  const blocks = text !== whole && text.startsWith('[{"type":') ? textsOf(objectsOf(parseJson(text))) : []
  return blocks.length > 0 ? blocks.join('\n') : text
}
