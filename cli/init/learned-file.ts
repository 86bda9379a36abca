import type { LearnedDialect } from '../../setup/dialects/learning/spec.ts'
import { compile } from '../../setup/dialects/learning/compile.ts'

/** A learned dialect as a file that runs as it is, with one line for each thing that was learned. */
export function learnedFile(id: string, learned: LearnedDialect): string {
  const { unlearned, ...data } = learned
  const lines = Object.entries(data).flatMap(([key, value]) => {
    const entries = ['looks', 'otherReads', 'moves'].includes(key) ? Object.entries(value) : []
    if (entries.length === 0) return `${key}: ${literal(value)},`
    return [`${key}: {`, ...entries.map(([name, own]) => `  ${keyOf(name)}: ${literal(own)},`), '},']
  })
  const left =
    unlearned.length > 0
      ? `The server may have a tool for these, which were not learned: ${unlearned.join(', ')}.`
      : 'A verb that you write here replaces the learned one.'
  return `// How wirebench drives ${id} with no model, as it was learned. "wirebench doctor" tries every verb.
import { defineDialect, learnedVerbs } from 'wirebench'

export default defineDialect({
  id: ${literal(id)},
  // Any server that lists all of these gets this dialect.
  tools: ${literal(compile(learned).tools)},
  verbs: (session) => ({
    // A name in braces is filled in at each call. docs/reference/dialects.md explains each field.
    ...learnedVerbs(session, {
${lines.map((line) => `      ${line}`).join('\n')}
    }),
    // ${left}
    // async press(key) { await session.call('a_tool', { key }) },
  }),
})
`
}

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`
  if (typeof value === 'string' && /^[\w .:@{}()=>-]*$/.test(value)) return `'${value}'`
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  const pairs = Object.entries(value).map(([key, own]) => `${keyOf(key)}: ${literal(own)}`)
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}'
}

function keyOf(name: string): string {
  return /^[a-z]\w*$/i.test(name) ? name : literal(name)
}
