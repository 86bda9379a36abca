import { isDeepStrictEqual } from 'node:util'
import type { SiteEvent } from '../../../fixtures/site.ts'
import type { Changes, Stored } from '../../../fixtures/tasks/rules.ts'
import type { RuleResult } from '../../../reporters/agentic/record.ts'

/** Too little, or a wrong value where one was asked for, is a job not done. A change anywhere else is damage. */
export function judgeStored(wanted: Changes, events: SiteEvent[]): RuleResult {
  const state = events.find((event) => event.kind === 'stored')
  const made = state && changesBetween(state.before, state.after)
  const isAsked = ([key, fields]: [string, Changes[string]]): boolean => {
    const asked = Object.hasOwn(wanted, key) ? wanted[key] : undefined
    if (!asked || !fields) return asked === fields
    return Object.keys(fields).every((name) => Object.hasOwn(asked, name))
  }
  return {
    kind: 'stored',
    rule: `the application's state changes by ${describe(wanted)}`,
    held: isDeepStrictEqual(made, wanted),
    damage: !Object.entries(made ?? {}).every(isAsked),
    expected: describe(wanted),
    got: made ? describe(made).slice(0, 4000) : 'no state',
  }
}

function changesBetween(before: Stored, after: Stored): Changes {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))]
  const removed = [...old.keys()].filter((key) => !now.has(key)).map((key) => [key, null] as const)
  const written = [...now].flatMap(([key, fields]) => {
    const was = old.get(key)
    if (isDeepStrictEqual(was, fields)) return []
    const dropped = Object.keys(was ?? {}).filter((name) => !Object.hasOwn(fields, name))
    const set = Object.entries(fields).filter(([name, value]) => was?.[name] !== value)
    return [[key, Object.fromEntries([...dropped.map((name) => [name, null] as const), ...set])] as const]
  })
  return Object.fromEntries([...removed, ...written])
}

function describe(changes: Changes): string {
  const parts = Object.entries(changes).map(([key, fields]) => `${key} ${fields ? JSON.stringify(fields) : 'removed'}`)
  return parts.join(' and ') || 'nothing'
}
