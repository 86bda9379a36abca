import { isJson, type Json } from '../../base/loose-json.ts'
import type { Step } from './spec.ts'

export type Slots = Record<string, unknown>

/** A binding's arguments with their slots filled. What is filled in is never read as a slot itself. */
export function fillIn(args: Json, slots: Slots): Json {
  return Object.fromEntries(Object.entries(args).map(([key, template]) => [key, filled(template, slots)]))
}

/** The same call, with another slot in the place of one. */
export function renamed({ args, ...step }: Step, slot: string, other: string): Step {
  return { ...step, args: Object(JSON.parse(JSON.stringify(args).replaceAll(`{${slot}`, `{${other}`))) }
}

function filled(template: unknown, slots: Slots): unknown {
  if (Array.isArray(template)) return template.map((item) => filled(item, slots))
  if (isJson(template)) return fillIn(template, slots)
  if (typeof template !== 'string') return template
  const [, name = '', type] = /^\{(\w+):(\w+)\}$/.exec(template) ?? []
  if (type && name in slots) return type === 'number' ? Number(slots[name]) : slots[name]
  return template.replaceAll(/\{(\w+)\}/g, (whole, slot: string) => (slot in slots ? String(slots[slot]) : whole))
}
