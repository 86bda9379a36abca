import type { Json } from '../../base/loose-json.ts'
import { TOOL_PREFIX } from './delivery.ts'
import type { OfferedTool, Protocol } from './protocols/protocol.ts'

/** Claude Code's tool that loads the schemas of others. */
export const TOOL_SEARCH = 'ToolSearch'

const NAME_ALONE = new RegExp(String.raw`^${TOOL_PREFIX}\S+$`, 'gm')

/** The stack's tools that a conversation tells the model it can load. */
export function loadableIn(protocol: Protocol, offered: OfferedTool[], messages: Json[]): string[] {
  if (!offered.some(({ name }) => name === TOOL_SEARCH)) return []
  const items = messages.flatMap((message) => protocol.items(message))
  return items.flatMap(
    (item) => (item.kind === 'text' && item.role !== 'assistant' && item.text.match(NAME_ALONE)) || [],
  )
}
