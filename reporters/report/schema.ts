import { z } from 'zod'
import { mergedFromSchema } from '../../setup/evidence/run-folder.ts'
import { runHeaderSchema, stampSchema } from '../run-header.ts'
import { overviewSchema } from './overview.ts'
import { panelSchema, figureSchema } from './panels.ts'

const suite = z.string()
const status = z.enum(['publishable', 'investigation']).describe('An investigation fails at least one gate')

const gateIdSchema = z.enum([
  /** Every planned cell has a record. One shard is never complete. */
  'complete',
  /** The tasks are whole sets or a tasks file, and were not picked by id. */
  'whole_task_sets',
  /** A model has five graded runs of each task on each stack. A scripted arm needs one. */
  'enough_runs',
  /** Every arm got the same prompt, byte for byte. */
  'prompts_identical',
  /** No cell is a harness error. */
  'no_harness_error',
  /** Every stack and browser that you configured or named ran. */
  'no_configured_arm_skipped',
  /** All that was measured has a version. */
  'versions_recorded',
  /** The run was not marked with `--sample`. */
  'not_a_sample',
  /** In `bench`, a browser that is timed twice differs by 10% at most, and the machine was not overloaded at the start. */
  'low_noise',
  /**
   * `agentic` has six families of tasks, and `bench` six iterations. `engines` ran every group, `fidelity` every probe,
   * and `detection` every arm.
   */
  'enough_evidence',
  /** The tap could read every message, and saw the calls that the agent made. */
  'witnesses_agree',
  /** No run was lost to a gap in a learned dialect. */
  'all_learned',
])

const gateSchema = z.object({
  suite,
  id: gateIdSchema,
  passed: z.boolean(),
  detail: z.string(),
})

/** `publish-readiness.json` */
export const readinessSchema = stampSchema.extend({
  status,
  suites: z.array(z.object({ suite, file: z.string(), status })),
  gates: z.array(gateSchema),
  left_out: z
    .array(z.object({ suite, file: z.string(), reason: z.string() }))
    .describe('Suite files that are present and cannot be read. Nothing in the report comes from them'),
})

const run = runHeaderSchema.pick({ run_id: true }).extend({ suite })

const environmentRunSchema = run.extend({
  ...runHeaderSchema.pick({ started_at: true, shard: true, machine: true, config_sha256: true }).shape,
  merged_from: mergedFromSchema.nullable(),
})
const versionsRunSchema = run.extend(runHeaderSchema.pick({ wirebench: true, versions: true }).shape)

/** `environment.json` */
export const environmentSchema = stampSchema.extend({ status, runs: z.array(environmentRunSchema) })

/** `versions.json` */
export const versionsSchema = stampSchema.extend({ status, runs: z.array(versionsRunSchema) })

const lineSchema = z.object({ measure: z.string(), title: z.string(), about: z.string() })
const scoreSchema = figureSchema.extend({ measure: z.string() })
const findingSchema = z.object({ text: z.string(), limit: z.string().describe('What it does not show') })

/** `report-data.json`: all that `index.html` and `summary.md` show. */
export const reportDataSchema = stampSchema.extend({
  readiness: readinessSchema.omit({ schema_version: true, generated_at: true }),
  runs: z.array(environmentRunSchema.extend(versionsRunSchema.shape)),
  scorecards: z.array(
    z.object({
      stack: z.string(),
      versions: z.array(z.string()).describe('More than one if the suites did not measure the same release'),
      dialects: z.array(z.string()).default([]).describe('How it was driven, where that was not by a built-in dialect'),
      scores: z.array(scoreSchema.extend({ suite })).describe('A measure has one score for each agent and model'),
    }),
  ),
  sections: z.array(
    z.object({
      suite,
      title: z.string(),
      about: z.string(),
      overviews: z.array(overviewSchema).default([]),
      findings: z.array(findingSchema),
      lines: z.array(lineSchema).default([]).describe('The lines that it adds to each scorecard'),
      blocks: z.array(panelSchema),
    }),
  ),
  not_run: z.array(suite).default([]).describe('The suites that have no file in the folder'),
})

export type Gate = z.infer<typeof gateSchema>
export type ScorecardLine = z.infer<typeof lineSchema>
export type Score = z.infer<typeof scoreSchema>
export type Finding = z.infer<typeof findingSchema>
export type ReportData = z.infer<typeof reportDataSchema>
export type Readiness = ReportData['readiness']
