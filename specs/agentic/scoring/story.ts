// What a reader needs to see why a cell came out as it did. None of it bears on a grade or a count.
import { isDeepStrictEqual } from 'node:util'
import type { SiteEvent } from '../../../fixtures/site.ts'
import type { Fields } from '../../../fixtures/tasks/rules.ts'
import type { RuleResult, RunDetail } from '../../../reporters/agentic/record.ts'
import { clip } from '../../../reporters/report/wording.ts'
import { contentOf } from '../../../setup/witnesses/tap/content.ts'
import type { Call } from '../../../setup/witnesses/tap/conversation.ts'

const MOST_ACTIONS = 50
const MOST_REQUESTS = 8
const MOST_DIFFERENCES = 20
const LAST_CALLS = 2
const RESULT_LENGTHS = { usual: 160, last: 3000 }
const ASSET = /\/media\/|\.(?:m?js|css|map|ico|png|jpe?g|gif|svg|webp|woff2?|ttf)(?:\?|$)/

export interface Change {
  name: string
  fields: Fields
}

/** A failure is usually explained by the last that the agent saw, so more of that is kept. */
export function resultPreviews(calls: Call[], failed: boolean): string[] {
  return calls.map(({ result }, index) => {
    const { texts, structured } = contentOf(result)
    const length = RESULT_LENGTHS[failed && index >= calls.length - LAST_CALLS ? 'last' : 'usual']
    return clip(texts.map((text) => text.slice(0, length + 1)).join('\n') || (structured ?? ''), length)
  })
}

/** Sets each change that did not arrive beside the most alike of those that arrived unasked under its name. */
export function fieldDifferences(missing: Change[], extra: Change[]): NonNullable<RuleResult['differences']> {
  const all = missing.flatMap(({ name, fields }) => {
    const candidates = extra
      .filter((other) => other.name === name)
      .map((other) =>
        Object.keys({ ...fields, ...other.fields })
          .filter((field) => !isDeepStrictEqual(fields[field], other.fields[field]))
          .map((field) => ({ change: name, field, expected: fields[field] ?? null, got: other.fields[field] ?? null })),
      )
    return candidates.sort((a, b) => a.length - b.length)[0] ?? []
  })
  return all.slice(0, MOST_DIFFERENCES)
}

export function siteRecord(events: SiteEvent[]): RunDetail['site'] {
  const actions = events.flatMap((event): RunDetail['site']['actions'] => {
    if (event.kind === 'mark')
      return [{ at_ms: event.t, kind: event.kind, name: event.name, fields: null, reason: null }]
    if (event.kind !== 'accepted' && event.kind !== 'rejected') return []
    const { t, kind, name, fields } = event
    return [{ at_ms: t, kind, name, fields, reason: 'reason' in event ? event.reason : null }]
  })
  const requests = events.filter((event) => event.kind === 'request')
  return {
    requests: requests.length,
    stray_requests: events.filter(({ kind }) => kind === 'stray').length,
    last_requests: requests
      .filter(({ path }) => !ASSET.test(path))
      .slice(-MOST_REQUESTS)
      .map(({ method, path, status }) => `${method} ${clip(path, 120)} ${status}`),
    actions: actions.slice(0, MOST_ACTIONS),
  }
}
