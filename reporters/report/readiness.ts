import type { RunHeader } from '../run-header.ts'
import { count } from '../terminal.ts'
import type { Gate, Readiness } from './schema.ts'
import type { SuiteFiles, SuiteSection } from './suite-files.ts'
import { some } from './wording.ts'

export const GATE_TITLES: Record<Gate['id'], string> = {
  complete: 'Complete',
  whole_task_sets: 'Whole task sets',
  enough_runs: 'Enough runs',
  prompts_identical: 'Prompts identical',
  no_harness_error: 'No harness error',
  no_configured_arm_skipped: 'No configured arm skipped',
  versions_recorded: 'Versions recorded',
  not_a_sample: 'Not a sample',
  low_noise: 'Low noise',
  enough_evidence: 'Enough evidence',
  all_learned: 'Nothing lost to learning',
  witnesses_agree: 'Witnesses agree',
}

export function readinessOf({ sections, leftOut }: SuiteFiles): Readiness {
  const gates = sections.flatMap((section) => gatesOf(section).map((own) => ({ suite: section.suite, ...own })))
  const statusOf = (own: Gate[]): Readiness['status'] =>
    own.every(({ passed }) => passed) ? 'publishable' : 'investigation'
  return {
    status: statusOf(gates),
    suites: sections.map(({ suite, file }) => ({
      suite,
      file,
      status: statusOf(gates.filter((own) => own.suite === suite)),
    })),
    gates,
    left_out: leftOut,
  }
}

export function failedGates({ gates }: Readiness, suite?: string): Gate[] {
  return gates.filter((own) => !own.passed && (suite ?? own.suite) === own.suite)
}

/** Passes unless there is a failure to tell of. */
export function gate(id: Gate['id'], failure: string | false, success: string): Omit<Gate, 'suite'> {
  return { id, passed: !failure, detail: failure || success }
}

/** Passes unless something falls short. Each shortfall is a sentence. */
export function evidenceGate(shortfalls: string[], success: string): Omit<Gate, 'suite'> {
  return gate('enough_evidence', shortfalls.join(' '), success)
}

/** Such a file keeps the gates that it was published with, which `verify` compares. */
export function isOfFirstScoring(runs: Pick<RunHeader, 'scoring_version'>[]): boolean {
  return runs.every(({ scoring_version }) => scoring_version === 1)
}

function gatesOf({ runs, harnessErrors, skipped, gates = [] }: SuiteSection): Omit<Gate, 'suite'>[] {
  const cells = (key: 'planned_cells' | 'recorded_cells'): string => count(runs.reduce((sum, run) => sum + run[key], 0))
  const recorded = `${cells('recorded_cells')} of ${cells('planned_cells')} planned cells have a record.`
  const unknown = runs.flatMap(({ versions }) =>
    Object.keys(versions).length > 0 ? Object.keys(versions).filter((name) => !versions[name]) : 'anything',
  )
  const isComplete = runs.every(({ complete }) => complete)
  return [
    gate('complete', !isComplete && recorded, recorded),
    ...gates,
    gate(
      'no_harness_error',
      harnessErrors.length > 0 && `The harness failed in ${some(harnessErrors)}.`,
      // A cell whose measuring threw has no record.
      `The harness failed in no cell${isComplete || isOfFirstScoring(runs) ? '' : ' that has a record'}.`,
    ),
    gate(
      'no_configured_arm_skipped',
      skipped.length > 0 && `Configured, and not measured: ${some(skipped)}.`,
      'Every arm that was configured or named ran.',
    ),
    gate(
      'versions_recorded',
      unknown.length > 0 && `No version is known for ${some([...new Set(unknown)])}.`,
      'All that was measured has a version.',
    ),
  ]
}
