import { z } from 'zod'

/** How a value is read, from text (a flag or a variable) or as itself (the config file). */
export interface ValueType<Value> {
  schema: z.ZodType<Value>
  /** Completes "expected …". */
  expected: string
  /** Its flag can be repeated, and the values add up. */
  isList?: boolean
}

export interface Setting<Value = unknown> extends ValueType<Value> {
  env: string
  /** In commander's notation: `--runs <n>`, or `--live` for a switch. */
  flag?: string
  help: string
  default?: Value
  /** Describes a default that depends on other settings or on the machine. */
  defaultHelp?: string
  /** Redacted from everything that is written. A secret has no flag, as arguments are visible to other users. */
  secret?: boolean
}

export type ValuesOf<Group> = { [Key in keyof Group]: Group[Key] extends Setting<infer Value> ? Value : never }

type Description = Omit<Setting, keyof ValueType<unknown> | 'default'>

export function setting<Value>(type: ValueType<Value>, description: Description & { default: Value }): Setting<Value>
export function setting<Value>(type: ValueType<Value>, description: Description): Setting<Value | undefined>
export function setting<Value>(type: ValueType<Value>, description: Description): Setting<Value | undefined> {
  return { ...type, ...description }
}

/** The default in words, or nothing if the setting is unset or off by default. */
export function describeDefault({ default: value, defaultHelp }: Setting): string {
  if (Array.isArray(value)) return value.join(',')
  return defaultHelp ?? (typeof value === 'string' || typeof value === 'number' ? String(value) : '')
}

const numeric = z.union([
  z.number(),
  z
    .string()
    .regex(/^\d+(\.\d+)?$/)
    .transform(Number),
])

export const text: ValueType<string> = { schema: z.string(), expected: 'text' }

export const positiveNumber: ValueType<number> = {
  schema: numeric.pipe(z.number().positive()),
  expected: 'a number above 0',
}

export const seconds: ValueType<number> = {
  schema: positiveNumber.schema.pipe(z.number().max(86_400)),
  expected: 'seconds, above 0 and up to 86400',
}

export const toggle: ValueType<boolean> = {
  schema: z.union([z.boolean(), z.stringbool()]),
  expected: '1, 0, true or false',
}

export const httpUrl: ValueType<string> = {
  schema: z.url({ protocol: /^https?$/ }).transform((url) => url.replace(/\/+$/, '')),
  expected: 'a URL that starts with http:// or https://',
}

export function wholeNumber(min: number, max?: number): ValueType<number> {
  return {
    schema: numeric.pipe(
      z
        .int()
        .min(min)
        .max(max ?? Number.MAX_SAFE_INTEGER),
    ),
    expected: max === undefined ? `a whole number, ${min} or more` : `a whole number from ${min} to ${max}`,
  }
}

export function oneOf<const Choice extends string>(...choices: [Choice, ...Choice[]]): ValueType<Choice> {
  return { schema: z.enum(choices), expected: `one of ${choices.join(', ')}` }
}

export function listOf<Item>(item: ValueType<Item>): ValueType<Item[]> {
  const split = (value: unknown): unknown =>
    typeof value === 'string' ? value.split(',').flatMap((part) => part.trim() || []) : value
  return {
    schema: z.preprocess(split, z.array(item.schema).min(1)).transform((items) => [...new Set(items)]),
    expected: item === text ? 'a comma-separated list' : `a comma-separated list, each ${item.expected}`,
    isList: true,
  }
}
