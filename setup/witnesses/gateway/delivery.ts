import { sha256 } from '../../base/hash.ts'
import { type Json, objectOf, objectsOf, parseJson, textsOf } from '../../base/loose-json.ts'
import type { Protocol, ToolResult } from './protocols/protocol.ts'

/** The name under which every agent knows the stack, so that no model sees a vendor's. */
export const SERVER_NAME = 'browser'
export const TOOL_PREFIX = `mcp__${SERVER_NAME}__`
/** The ways in which agents and their SDKs say whose tool it is. */
const PREFIXES = [TOOL_PREFIX, `${SERVER_NAME}_`, `${SERVER_NAME}__`, `mcp_${SERVER_NAME}_`, `mcp_${SERVER_NAME}__`]

/** OpenAI refuses a request in which a tool has a longer name. */
export const MAX_NAME_LENGTH = 64

/** How the CLIs mark a result that they cut. */
export const CUT =
  /…\d+ (tokens|chars) truncated…|^<persisted-output>|^Error: result .* exceeds maximum allowed tokens|\[OUTPUT TRUNCATED|^Tool output was too large|\.{3}\d+ (lines|bytes) truncated\.{3}/

/** Whether an agent offers the stack's tool under this name. Agents add a prefix, and replace punctuation. */
export function isOfferedAs(tool: string, offered: string): boolean {
  return [tool, ...PREFIXES.map((prefix) => prefix + tool), shortName(tool)].some(
    (name) => plain(name) === plain(offered),
  )
}

/** The name itself if it fits, and otherwise its start and a hash that keeps it apart from others. */
export function shortName(name: string): string {
  if (name.length <= MAX_NAME_LENGTH) return name
  return `${name.slice(0, MAX_NAME_LENGTH - 9)}_${sha256(plain(name)).slice(0, 8)}`
}

function plain(name: string): string {
  return name.replaceAll(/\W/g, '_')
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

/** The text in a result that an SDK passed on as JSON: one block, a list of them, or the whole answer to the call. */
export function textInJson(text: string): string {
  const parsed = /^[[{]/.test(text) ? parseJson(text) : undefined
  const blocks = objectsOf([objectOf(parsed).content ?? parsed].flat()).filter(({ type }) => type === 'text')
  return blocks.length > 0 ? textsOf(blocks).join('\n') : text
}

/** A result's text without the agent's wrapping: Codex's lines about time and process, and the JSON in which older releases put it. */
export function unwrap({ texts }: ToolResult): string {
  const whole = texts.join('\n')
  const text = whole.replace(/^(Chunk ID: .*\n)?Wall time: .*\n((Process|Original token count:) .*\n)*Output:\n?/, '')
  const blocks = text !== whole && text.startsWith('[{"type":') ? textsOf(objectsOf(parseJson(text))) : []
  return blocks.length > 0 ? blocks.join('\n') : text
}
