import { z } from 'zod'

/** What a learned dialect can have a binding for. Some verbs, such as `fill`, are made of several. */
export const MOVES = [
  'open',
  'awaitLoad',
  'click',
  'fillByLabel',
  'submit',
  'fillForm',
  'fill',
  'fillDate',
  'fillSlider',
  'select',
  'check',
  'uncheck',
  'type',
  'press',
  'scroll',
  'hover',
  'drag',
  'upload',
  'accept',
  'dismiss',
  'listTabs',
  'switchTab',
  'waitFor',
  'screenshot',
  'fullScreenshot',
  'evaluate',
  'openIsolated',
  'enterFrame',
  'leaveFrame',
  'scrollPage',
] as const

const argumentsSchema = z.record(z.string(), z.unknown())

const stepSchema = z.object({
  tool: z.string(),
  args: argumentsSchema.describe('A name in braces, such as {url} or {target:number}, is filled in at each call'),
  each: z.enum(['character', 'page', 'notch']).optional().describe('It is repeated, with {key} for each of these'),
})

const bindingSchema = z.object({
  /**
   * Its calls, each with `tool` and `args`. `{url}`, `{target}`, `{text}`, `{key}` and `{file}` are filled in, and
   * `{target:number}` gives a number.
   */
  steps: z.array(stepSchema),
  shows: z.boolean().optional().describe('Its last answer shows the page'),
  early: z.boolean().optional().describe('It answers before the page that it leads to has loaded'),
  toggles: z.boolean().optional().describe('It changes a checkbox whatever its state'),
  appends: z.boolean().optional().describe('It keeps what the field held'),
  makeshift: z.boolean().optional().describe('It uses a tool that is meant for something else'),
  inFrame: z.array(stepSchema).optional().describe('The steps for an element in the frame {frame}'),
  absolute: z.boolean().optional().describe('It scrolls to a place, and not by a distance'),
  unit: z.number().optional().describe('One step of scrolling'),
  field: argumentsSchema.optional().describe('One member of {fields}'),
  kinds: z.record(z.string(), z.string()).optional().describe('The kinds of field that it fills, each with its {kind}'),
})

const readerSchema = z.enum(['script', 'aria', 'json', 'list', 'html', 'markdown', 'text'])

const lookSchema = z.object({
  step: stepSchema,
  reader: readerSchema,
  structured: readerSchema.optional().describe('The reader of its structured content, where that is another'),
})

/** What `wirebench init --dialect` writes, and `learnedVerbs` takes. */
export const learnedDialectSchema = z.object({
  start: z.array(stepSchema).describe('The first calls on a connection'),
  handle: z
    .object({ parameter: z.string(), from: z.enum(['start', 'open', 'ours']) })
    .optional()
    .describe('The id that later calls carry as {handle}, and whose answer gives it'),
  /** How an element is named: `ref`, `index`, `css`, `xpath` or `text`. */
  address: z.enum(['ref', 'index', 'css', 'xpath', 'text']),
  prefix: z.string().optional().describe('What goes before a reference'),
  keys: z.literal('snake').optional().describe('A key is called PAGE_DOWN, and not PageDown'),
  /**
   * The call and the format for each way to see a page. `read` is merged with `controls` if that is given. The others
   * are `all`, `links`, `search`, `frame` and `shadow`.
   */
  looks: z.partialRecord(z.enum(['read', 'controls', 'all', 'links', 'search', 'frame', 'shadow']), lookSchema),
  /** The server's other ways to show a page, for the fidelity suite. */
  otherReads: z.record(z.string(), stepSchema),
  /** The calls for each action, such as `open` or `click`. */
  moves: z.partialRecord(z.enum(MOVES), bindingSchema),
  unlisted: z
    .record(z.string(), z.object({ lookUp: stepSchema, run: stepSchema }))
    .optional()
    .describe('Tools that the server does not list: the call that describes each, and the one that runs it'),
  cramped: z.string().optional().describe("The size of the browser's window, if no page fits in it"),
  unlearned: z
    .array(z.enum(MOVES))
    .default([])
    .describe('The server has a plausible tool for these, and no guess at it worked'),
})

export const learningSchema = z.object({
  seconds: z.number(),
  dropped: z.array(z.object({ verb: z.string(), call: z.string(), why: z.string() })).describe('Guesses that failed'),
  never_called: z.array(z.string()),
  failure: z.string().nullable().describe('Why no dialect was learned'),
})

export type LearnedDialect = z.infer<typeof learnedDialectSchema>
export type Learning = z.infer<typeof learningSchema>
export type Step = z.infer<typeof stepSchema>
export type Binding = z.infer<typeof bindingSchema>
export type Look = z.infer<typeof lookSchema>
export type Move = (typeof MOVES)[number]

/** Its pages are read by a script of ours, so they are not the server's own work. */
export function isAssisted({ looks }: LearnedDialect): boolean {
  return looks.read?.reader === 'script'
}

/** The listed tools that it calls. */
export function toolsOf({ start, looks, otherReads, moves, unlisted = {} }: LearnedDialect): string[] {
  const steps = [
    ...start,
    ...Object.values(looks).map(({ step }) => step),
    ...Object.values(otherReads),
    ...Object.values(moves).flatMap((binding) => [...binding.steps, ...(binding.inFrame ?? [])]),
    ...Object.values(unlisted).flatMap(({ lookUp, run }) => [lookUp, run]),
  ]
  return [...new Set(steps.map(({ tool }) => tool))].filter((tool) => !(tool in unlisted))
}
