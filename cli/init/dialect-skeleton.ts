import { z } from 'zod'

const toolSchema = z.object({
  name: z.string(),
  description: z.string().default(''),
  inputSchema: z.object({
    properties: z.record(z.string(), z.unknown()).default({}),
    required: z.array(z.string()).default([]),
  }),
})

type Tool = z.infer<typeof toolSchema>

interface Guess {
  verb: string
  parameters: string
  /** What a tool for it is likely to be called, or to say of itself. */
  sign: RegExp
  /** The verb's values, by what a tool's parameter for each is likely to be called. */
  values: [RegExp, string][]
}

const REF: [RegExp, string] = [/ref|uid|^id$|target|element|link|label|name/i, 'node.ref']

const OPEN: Guess = {
  verb: 'open',
  parameters: 'url',
  sign: /navigat|open|go.?to|visit|load/i,
  values: [[/ur[li]|address|href/i, 'url']],
}
const READ: Guess = { verb: 'read', parameters: '', sign: /snapshot|read|observe|look|content|describe/i, values: [] }
const OPTIONAL: Guess[] = [
  { verb: 'click', parameters: 'node', sign: /click|follow/i, values: [REF] },
  { verb: 'fillByLabel', parameters: 'values', sign: /fill|fields/i, values: [[/fields|values|data/i, 'values']] },
  { verb: 'submit', parameters: 'button', sign: /submit|send/i, values: [[/button|label|name/i, 'button']] },
  { verb: 'type', parameters: 'node, text', sign: /type/i, values: [[/text|value/i, 'text'], REF] },
  { verb: 'press', parameters: 'key', sign: /key/i, values: [[/key/i, 'key']] },
  { verb: 'hover', parameters: 'node', sign: /hover/i, values: [REF] },
  { verb: 'upload', parameters: 'node, file', sign: /upload/i, values: [[/file|path/i, 'file'], REF] },
  { verb: 'answerDialog', parameters: 'accept', sign: /dialog/i, values: [[/accept/i, 'accept']] },
  { verb: 'waitFor', parameters: 'text', sign: /wait/i, values: [[/text/i, 'text']] },
]

/** A dialect that loads as it is, with a guess at each verb from the names and descriptions of a server's tools. */
export function dialectSkeleton(id: string, catalog: unknown[]): string {
  const tools = z.array(toolSchema).parse(catalog)
  const free = new Set(tools)
  const callFor = ({ sign, values }: Guess): string | undefined => {
    const tool =
      [...free].find(({ name }) => sign.test(name)) ?? [...free].find(({ description }) => sign.test(description))
    if (!tool) return undefined
    free.delete(tool)
    return `await session.call(${quoted(tool.name)}, ${argumentsOf(tool, values)})`
  }
  const [open, read] = [OPEN, READ].map(
    (guess) => callFor(guess) ?? `await session.call('TODO', {${guess.parameters}})`,
  )
  const optional = OPTIONAL.flatMap((guess) => {
    const call = callFor(guess)
    return call ? `    async ${guess.verb}(${guess.parameters}) {\n      ${call}\n    },\n` : []
  })
  const marks = tools.filter((tool) => !free.has(tool))

  return `// How wirebench drives ${id} with no model. Each call below is a guess: "wirebench doctor" tries every verb.
// The server's tools:
${tools.map((tool) => `//   ${signatureOf(tool)}`).join('\n')}
import { defineDialect, type PageNode } from 'wirebench'

export default defineDialect({
  id: ${quoted(id)},
  // Any server that lists all of these gets this dialect.
  tools: [${(marks.length > 0 ? marks : tools).map(({ name }) => quoted(name)).join(', ')}],
  // Only open and read are required. A verb may return { nodes } if the server's answer shows the page, which saves a call.
  verbs: (session) => ({
    async open(url) {
      ${open}
    },
    async read() {
      const { text } = ${read}
      return { nodes: text.split('\\n').filter(Boolean).map(parseLine) }
    },
${optional.join('')}    // For fields that have references, write fill(entries) in place of fillByLabel. docs/reference/dialects.md lists every verb.
  }),
})

// TODO: give links, buttons and fields their role, their bare name and a ref, as in
// { role: 'link', name: 'Next', depth: 0, ref: 'e7', url: 'page-2.html' }. With no references, the name can be the ref.
function parseLine(line: string): PageNode {
  return { role: 'text', name: line.trim(), depth: 0 }
}
`
}

function argumentsOf({ inputSchema: { properties, required } }: Tool, values: Guess['values']): string {
  const unused = new Set(values)
  const pairs = [...new Set([...required, ...Object.keys(properties)])].flatMap((name) => {
    const match = [...unused].find(([sign]) => sign.test(name) || (required.length === 1 && values.length === 1))
    if (match) unused.delete(match)
    const value = match?.[1] ?? (required.includes(name) ? "'TODO'" : undefined)
    if (!value) return []
    return name === value ? name : `${/^[a-z_]\w*$/i.test(name) ? name : quoted(name)}: ${value}`
  })
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}'
}

/** On one line, since a line break in the server's own words would end the comment. */
function signatureOf({ name, description, inputSchema: { properties, required } }: Tool): string {
  const parameters = Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`))
  return `${name}(${parameters.join(', ')})  ${description.slice(0, 100)}`
    .replaceAll(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')
    .trim()
}

function quoted(text: string): string {
  return /^[\w .@-]*$/.test(text) ? `'${text}'` : JSON.stringify(text)
}
