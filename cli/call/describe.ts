import type { PageNode } from '../../fixtures/playbook/view.ts'
import { type Json, objectOf, stringOf } from '../../setup/base/loose-json.ts'
import type { McpReply } from '../../setup/dialects/client.ts'

/** A tool's signature, with a question mark after what may be left out, and the first line of its description. */
export function describeTool({ name, description, inputSchema }: Json): string {
  const { properties, required } = objectOf(inputSchema)
  const parameters = Object.entries(objectOf(properties)).map(([key, schema]) => {
    const { type = 'any', enum: choices } = objectOf(schema)
    const kinds = Array.isArray(choices) ? choices.map((choice) => JSON.stringify(choice)) : [type].flat()
    return `${key}${Array.isArray(required) && required.includes(key) ? '' : '?'}: ${kinds.join(' | ')}`
  })
  const [summary] = stringOf(description).trim().split('\n')
  return `${stringOf(name)}(${parameters.join(', ')})${summary ? `\n    ${summary}` : ''}`
}

export function describeReply({ texts, images, structured, otherBlocks, isError }: McpReply): string {
  return [
    ...(isError ? ['The tool says that it failed:'] : []),
    ...texts,
    ...(structured === null || texts.includes(structured) ? [] : [`[structured content] ${structured}`]),
    ...images.map(({ data, mimeType }) => `[${mimeType || 'image'}, ${Buffer.byteLength(data, 'base64')} bytes]`),
    ...(otherBlocks > 0 ? [`[blocks that are neither text nor image: ${otherBlocks}]`] : []),
  ].join('\n')
}

export function describeNode({ role, name, depth, ...rest }: PageNode): string {
  const details = Object.entries(rest).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${JSON.stringify(value)}`,
  )
  return '  '.repeat(depth) + [role, JSON.stringify(name), ...details].join(' ')
}
