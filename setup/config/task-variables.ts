import { SHORTEST_SECRET } from '../base/secrets.ts'
import { UsageError } from '../base/usage-error.ts'
import { expand, type Reference, referencesIn } from '../base/variables.ts'
import type { Settings } from './load.ts'
import type { PlacedTask } from './tasks-file.ts'

/** A variable in a prompt or a step is always a secret. A task's id and expected answer are published, so neither can hold one. */
export function secretReferences(
  text: string,
  { entry, where }: PlacedTask,
  field: 'prompt' | 'steps',
  settings: Settings,
): Reference[] {
  const { secrets } = settings
  const references = filledReferences(text, settings, where(field))
  for (const [url] of expand(text, references).matchAll(/https?:\/\/[^\s"'<>]*[^\s"'<>.,;:!?)]/g))
    if (URL.canParse(url)) secrets.addFromUrl(url)
  for (const { name, value } of references.filter(({ isSet }) => isSet)) {
    const graded = [entry.id, ...Object.values(entry.expect ?? {})].join('\n')
    const problem =
      value.length < SHORTEST_SECRET
        ? `has fewer than ${SHORTEST_SECRET} characters, which is too short to redact`
        : graded.toLowerCase().includes(value.toLowerCase()) &&
          "is a secret, and is also in the task's id or expected answer, which are published"
    if (problem) {
      throw new UsageError(
        `${where(field)}: the value of ${name} ${problem}. If it is no secret, write it in the ${field}.`,
      )
    }
    secrets.add(value)
  }
  return references
}

/** A variable in a URL is mostly a host or a port, and so is a secret only if it looks like one. */
export function urlReferences({ entry: { url }, where }: PlacedTask, settings: Settings): Reference[] {
  if (!url) return []
  const { secrets } = settings
  const references = filledReferences(url, settings, where('url'))
  const address = expand(url, references)
  if (!/^https?:$/.test(URL.parse(address)?.protocol ?? '')) {
    throw new UsageError(`${where('url')}: is "${url}": expected a URL that starts with http:// or https://.`)
  }
  secrets.addNamed(Object.fromEntries(references.map(({ name, value }) => [name, value])))
  secrets.addFromUrl(address)
  return references
}

/** A gap in a task would be counted against the agent. */
export function filledReferences(text: string, { variables, blankVariables }: Settings, where: string): Reference[] {
  if (!text.includes('{')) return []
  const references = referencesIn(text, { ...blankVariables, ...variables }, where)
  const name = references.find(({ isBlank }) => isBlank)?.name
  if (!name) return references
  throw new UsageError(
    `${where} needs the variable ${name}, which is set but empty. Give it a value, or write \${${name}:-} if it may be empty.`,
  )
}
