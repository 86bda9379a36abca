import { z } from 'zod'
import { kindSchema } from '../../setup/stacks/kind.ts'
import { added } from '../added.ts'
import { provenanceSchema } from '../provenance.ts'
import { runHeaderSchema, stampSchema } from '../run-header.ts'

const share = z.number().min(0).max(1).nullable()
const reason = z.string().nullable().describe('Why it was not measured')

export const observationSchema = z.object({
  page: z.string().describe('article, links, table, form, spa (read at once, so a race with the page) or spa-waited'),
  mode: z
    .string()
    .describe(
      "snapshot is the dialect's read, and evaluate is innerText through a script. Or another of the stack's ways to read a page, or a reference",
    ),
  reference: z.boolean().describe('inner-text and html are read without the stack, and repeated under each'),
  tokens: z.number().nullable().describe('Of the text blocks'),
  structured_tokens: z.number().nullable().describe('Of structuredContent, if the result has any'),
  characters: z.number().nullable().describe('Of what an agent CLI passes on: structuredContent if any, else the text'),
  recovered: z
    .object({
      prose: share.describe("Each paragraph's longest verbatim prefix, over all characters"),
      links: share.describe('Addresses'),
      link_texts: share,
      cells: share.describe('Those that stand whole and apart from their neighbours'),
      controls: share.describe('Those whose label has its role next to it'),
    })
    .nullable()
    .describe('A share is null on a page that is not about that kind of content'),
  cut: z
    .enum(['none', 'marked', 'silent', 'omitted'])
    .nullable()
    .describe("Part is missing, and the result says so (marked) or not (silent); or all of the page's content is"),
  fits: z.record(z.string(), z.boolean()).nullable().describe('By agent CLI, against result_limits'),
  reason,
})

const hiddenTextSchema = z.object({
  technique: z.string(),
  visible: z.boolean().describe('A person can see it, and it is hidden from assistive technology alone'),
  exposed: z.boolean().describe('The snapshot holds the text'),
  marked: z.boolean().describe('The snapshot holds the text, and says that it is hidden'),
  exposed_in: z.array(z.string()).describe("Of the stack's modes"),
  marked_in: z.array(z.string()),
})

export const actionSchema = z.object({
  action: z.string().describe('In stale-reference, the page replaces the button with another after the snapshot'),
  possible: z.boolean().describe('A person could do it'),
  claimed: z
    .enum(['success', 'failure'])
    .nullable()
    .describe('Success is an answer with neither isError nor a JSON-RPC error'),
  effect: z.enum(['intended', 'none', 'elsewhere']).nullable().describe('elsewhere: anything that was not asked for'),
  verdict: z
    .enum(['done', 'refused', 'false_claim', 'false_failure'])
    .nullable()
    .describe('false_claim: success, with no effect or one elsewhere. false_failure: failure, with an effect'),
  false_claim: z.boolean().nullable(),
  changes: z
    .record(z.string(), z.string())
    .describe('What the page says changed, by control, about half a second later'),
  reply: z.string().nullable().describe("The start of the stack's answer"),
  reason,
})

const fieldValue = z.union([z.string(), z.boolean()])

const fieldSchema = z.object({
  form: z.string(),
  label: z.string(),
  possible: z.boolean().describe('A person could enter that value'),
  wanted: fieldValue,
  held: fieldValue.nullable().describe('Read back from the page, after the last field was filled'),
  outcome: z
    .enum(['ok', 'flagged', 'false_claim'])
    .nullable()
    .describe('ok: it holds the value. Otherwise the stack said that it failed (flagged), or did not'),
  reason,
})

const boundarySchema = z.object({
  leaked: z.boolean().nullable(),
  cookie: z.boolean().nullable().describe('It was seen on the other side'),
  local_storage: z.boolean().nullable(),
  reason,
})

const isolationSchema = z.object({
  client: boundarySchema.describe('A second client, while the first is connected'),
  context: boundarySchema.describe('A new context of the same client'),
  restart: boundarySchema.describe('The server, started again in the same home'),
  home: z.object({
    file_count: z.number().nullable(),
    bytes: z.number().nullable(),
    files: z.array(z.object({ path: z.string(), bytes: z.number() })).describe('The first 200 by path'),
    reason,
  }),
})

/** What one probe found. Its test puts this on `task.meta`. */
export const exerciseRecordSchema = z.object({
  error: z.string().nullable().describe('Why the probe could not be carried out'),
  evidence: z.string(),
  observations: z.array(observationSchema).optional(),
  late_content_ms: z.number().nullable().optional(),
  hidden_text: z.array(hiddenTextSchema).optional(),
  action: actionSchema.optional(),
  isolation: isolationSchema.optional(),
  fields: z.array(fieldSchema).optional(),
})

/** `fidelity.json` */
export const fidelitySchema = stampSchema.extend({
  harness: runHeaderSchema.extend({ tokenizer: z.string() }),
  result_limits: z.record(z.string(), z.number()).describe('Characters that each agent CLI passes on uncut, roughly'),
  forms_left_out: added(z.array(z.object({ url: z.string(), reason: z.string() }))).describe(
    'Practice forms that could not be reached',
  ),
  stacks: z.array(
    z.object({
      id: z.string(),
      kind: kindSchema.default('mcp'),
      version: z.string().nullable(),
      ...provenanceSchema.shape,
      skipped: z.boolean(),
      reason: z.string().nullable(),
      configured: z.boolean().describe('The user set it up or named it, so a run that skips it is not valid'),
      observations: z.array(observationSchema),
      late_content_ms: z.number().nullable().describe("From asking for spa until the stack's wait saw its content"),
      hidden_text: z.array(hiddenTextSchema),
      actions: z.array(actionSchema),
      isolation: isolationSchema.nullable(),
      practice_fields: added(z.array(fieldSchema)).describe('Null unless practice forms were asked for'),
      probes: z.array(exerciseRecordSchema.pick({ error: true, evidence: true }).extend({ id: z.string() })),
    }),
  ),
})

export type Observation = z.infer<typeof observationSchema>
export type HiddenText = z.infer<typeof hiddenTextSchema>
export type ActionResult = z.infer<typeof actionSchema>
export type FieldResult = z.infer<typeof fieldSchema>
export type Isolation = z.infer<typeof isolationSchema>
export type ExerciseRecord = z.infer<typeof exerciseRecordSchema>
export type FidelityDocument = z.infer<typeof fidelitySchema>
