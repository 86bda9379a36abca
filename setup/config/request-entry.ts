import { z } from 'zod'
import { isJson } from '../base/loose-json.ts'
import { byForm, fieldsOf } from './by-form.ts'

const text = z.union([z.string().min(1, 'is empty'), z.number()], 'expected one text')

/** What `reset` and `check` send, with the cookies of a saved login. */
const request = {
  /** The address, which may be relative to the task's. */
  url: z.string().regex(/\S/, 'is empty'),
  /** `GET`, `POST`, `PUT`, `PATCH` or `DELETE`. By default a `reset` is a POST, and a `check` a GET. */
  method: z
    .string()
    .regex(/^(GET|POST|PUT|PATCH|DELETE)$/i, 'expected GET, POST, PUT, PATCH or DELETE')
    .optional(),
  /** Names with their values. */
  headers: z.record(z.string(), z.string(), 'expected names with their values').optional(),
  /** A text. Put JSON in single quotes. */
  body: z.string('expected a text. Put JSON in single quotes').optional(),
}

const requestSchema = fieldsOf(request)

/**
 * What a `check` asks of the response. No answer is a harness error, and so is an error status that was not expected,
 * other than 404 and 410.
 */
const responseSchema = fieldsOf({
  ...request,
  /** It has this status. By default, any from 200 to 299 passes. */
  status: z
    .custom<string | number>((given) => /^[1-5]\d\d$/.test(String(given)), 'expected a status, such as 404')
    .optional(),
  /** It has this text, in any letter case. */
  contains: text.optional(),
  /** It does not have this text. */
  lacks: text.optional(),
  /** It has these fields with these values. A list must match item by item. */
  json: z
    .custom<object>(
      (given) => Array.isArray(given) || (isJson(given) && Object.keys(given).length > 0),
      'expected the fields that the response must have, such as { status: cancelled }',
    )
    .optional(),
  /** With `true`, the check must pass before the cell as well as after it. Otherwise it must fail before. */
  unchanged: z
    .custom<true | string>((given) => /^(true|yes)$/i.test(String(given)), 'expected true. Otherwise leave it out')
    .optional(),
}).refine(
  ({ status, contains, lacks, json }) => (status ?? contains ?? lacks ?? json) !== undefined,
  'expected what the response must be: status, contains, lacks or json',
)

export type RequestEntry = z.infer<typeof requestSchema>
export type CheckEntry = z.infer<typeof responseSchema>

/** A config may also give a function for either. */
export function resetSchema<Hook>(): z.ZodType<Hook | RequestEntry | string> {
  return byForm<Hook | RequestEntry | string>((given) =>
    typeof given === 'function' ? z.any() : isJson(given) ? requestSchema : address,
  )
}

export function checkSchema<Hook>(): z.ZodType<Hook | CheckEntry> {
  return byForm<Hook | CheckEntry>((given) => (typeof given === 'function' ? z.any() : responseSchema))
}

const NO_ADDRESS = 'expected an address to send a POST to, such as /test/reset, or { url, method }'
const address = z.string(NO_ADDRESS).regex(/^\S+$/, NO_ADDRESS)
