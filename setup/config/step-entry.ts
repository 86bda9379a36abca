import { z } from 'zod'
import type { Step, StepValues } from '../../fixtures/playbook/steps.ts'
import { isJson } from '../base/loose-json.ts'
import { byForm, fieldsOf } from './by-form.ts'
import { regexProblem } from './expectation.ts'
import { nearMiss } from './near-miss.ts'

/** Stands where an imported recording has a step that could not be converted. */
export const TODO = 'todo'

export const SELECTOR = /^([#.][a-z_][\w-]*$|\/\/\w|(css|xpath|aria|pierce)[=/]|[a-z]*\[[\w-]+[~*^]?=)/

const words = (example: string): z.ZodType =>
  z.union([z.string().regex(/\S/, 'is empty'), z.number()], `expected one text, such as ${example}`)

const name = words('Cancel order').refine(
  (given) => !SELECTOR.test(String(given)),
  'looks like a selector, and a step sees only what a stack shows. Give its name or, if this is its name, write { name: … }',
)

/** Where a name is not enough, a step takes these in its place, as in `click: { name: View, after: Order 17 }`. */
const description = fieldsOf({
  /** Its whole name. */
  name: words('Cancel order').optional(),
  /** A part of its name. */
  contains: words('Cancel').optional(),
  /** Its ARIA role, such as `button`. */
  role: z
    .string()
    .regex(/^[a-z]+$/, 'expected an ARIA role in small letters, such as button')
    .optional(),
  /** A text that comes before it. */
  after: words('Order 17').optional(),
  /** Its place among the matches, from 0. */
  nth: z.custom((given) => /^-?\d+$/.test(String(given)), 'expected a whole number, from 0').optional(),
})
  .refine(
    (given) => given.name === undefined || given.contains === undefined,
    'expected name or contains, and not both',
  )
  .refine((given) => (given.name ?? given.contains ?? given.role) !== undefined, 'expected name, contains or role')

const target = byForm((given) => (isJson(given) ? description : name))

const value = z.union([z.string(), z.number(), z.boolean()], {
  error: ({ input }) => (input === null ? "has no value. To empty a field, write ''" : 'expected one value'),
})
const BY_LABEL = 'expected labels with their values, such as { Reason: Ordered twice }'
const values = z.record(z.string(), value, BY_LABEL).refine((given) => Object.keys(given).length > 0, BY_LABEL)

const pattern = fieldsOf({ regex: byForm((given) => regexProblem(String(given)) ?? z.string().min(1)) })

const KINDS: Record<keyof StepValues, z.ZodType> = {
  /** `open: /orders` opens an address. */
  open: z.string('expected an address, such as /orders/17').min(1),
  /** `click: Cancel order` clicks the first control with this name, or else this text. */
  click: target,
  /**
   * `fill: { Reason: Late, Gift wrap: true }` sets fields by label, in one call where the stack can. A select takes an
   * option's label.
   */
  fill: values,
  /** `type: { City: Lis }` sends keys one by one. */
  type: values,
  /** `press: Enter` sends one key. */
  press: words('Enter'),
  /** `hover: Menu` moves the pointer onto something. */
  hover: target,
  /** `drag: { from: Milk, to: Done }` drags one thing onto another. */
  drag: fieldsOf({ from: target, to: target }),
  /** `dialog: accept` or `dialog: dismiss` answers the browser's own dialog. */
  dialog: z.enum(['accept', 'dismiss'], 'expected accept or dismiss'),
  /** `tab: new` goes to the tab that has just opened. */
  tab: z.literal('new', 'expected new, for the tab that the page has just opened'),
  /** `wait: Order cancelled` waits for this text. Put it before a `read` of a value that changes a moment after a click. */
  wait: words('Order cancelled').refine(
    (given) => !/^[\d.]+ ?(m?s|sec(ond)?s?)?$/.test(String(given)),
    'looks like a time, and a step waits for a text. Give words that the page will show',
  ),
  /**
   * `read: Status` answers with what follows this label, and `read: { regex: 'No\. (\d+)' }` with a pattern's first
   * group. Several make a list.
   */
  read: byForm((given) => (isJson(given) ? pattern : name)),
}

const step = byForm<Step>((given) => {
  const known = Object.keys(KINDS)
  const [kind, another] = isJson(given) ? Object.keys(given) : []
  if (!kind) return `expected a kind of step, a colon and a value, such as "click: Cancel order"`
  if (kind === TODO) return 'the recording left a step to be written here. Replace it, or delete it'
  if (another) return `has both ${kind} and ${another}. Start each step with a dash, and indent what belongs to it`
  if (known.includes(kind)) return z.object(KINDS).partial()
  const meant = nearMiss(kind, known)
  return `"${kind}" is no kind of step. ${meant ? `Write ${meant}` : `Choose from: ${known.join(', ')}`}`
})

export const stepsSchema = z
  .array(step, 'expected a list, with a dash before each step')
  .min(1, 'expected at least one step')
