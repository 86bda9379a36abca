import { isJson, type Json, objectsOf, stringOf } from '../../base/loose-json.ts'
import type { Call } from './conversation.ts'

export interface Content {
  texts: string[]
  /** Base64, as sent. */
  images: { data: string; mimeType: string }[]
  /** `structuredContent` as JSON. It usually repeats a text block, so it joins `texts` only when there is none. */
  structured: string | null
  /** Audio, links to resources, and blobs that are not images. */
  otherBlocks: number
}

export function contentOf(result: Json | null): Content {
  const structured = result?.structuredContent === undefined ? null : JSON.stringify(result.structuredContent)
  const content: Content = { texts: [], images: [], structured, otherBlocks: 0 }
  const blocks = Array.isArray(result?.content) ? result.content.filter(isJson) : []
  for (const block of blocks) {
    const source = block.type === 'resource' && isJson(block.resource) ? block.resource : block
    const mimeType = typeof source.mimeType === 'string' ? source.mimeType : ''
    const data = source.data ?? source.blob
    if (typeof source.text === 'string') content.texts.push(source.text)
    else if (typeof data === 'string' && (block.type === 'image' || mimeType.startsWith('image/'))) {
      content.images.push({ data, mimeType })
    } else content.otherBlocks++
  }
  if (structured !== null && content.texts.length === 0) content.texts.push(structured)
  return content
}

/** The resources that a result points to, and leaves to the agent to read. */
export function linksOf(result: Json | null): { uri: string; line: string }[] {
  return objectsOf(result?.content)
    .filter(({ type }) => type === 'resource_link')
    .map(({ uri, name, description }) => ({
      uri: stringOf(uri),
      line: `[Resource link: ${stringOf(name)}] ${stringOf(uri)} ${stringOf(description)}`.trim(),
    }))
}

/** The answer to `resources/read`, in the form of a tool's result. */
export function asResult(read: Json | null): Json {
  return { content: objectsOf(read?.contents).map((resource) => ({ type: 'resource', resource })) }
}

/** What Claude Code and Codex pass on of an answer: structured content in place of its text, or a failure's message. */
export function handedOver({ result, error }: Pick<Call, 'result' | 'error'>): Pick<Content, 'texts' | 'images'> {
  if (error) return { texts: [stringOf(error.message)], images: [] }
  const { texts, images, structured } = contentOf(result)
  const replaces = structured !== null && structured !== 'null'
  return { texts: replaces ? [structured] : [...texts, ...linksOf(result).map(({ line }) => line)], images }
}

export type CallStatus = 'ok' | 'tool_error' | 'rpc_error' | 'unanswered'

export function statusOf(call: Call): CallStatus {
  if (call.answeredAt === null) return 'unanswered'
  if (call.error) return 'rpc_error'
  return call.result?.isError === true ? 'tool_error' : 'ok'
}
