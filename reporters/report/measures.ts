import { notMeasured } from './figures.ts'
import type { Figure } from './blocks.ts'
import type { Measure, ReportData } from './schema.ts'

/** The lines of a scorecard, and the suite that measures each. */
export const MEASURE_LINES: Record<Measure, { title: string; about: string; suite: string }> = {
  correctness: { title: 'Correct', about: 'Runs in which every rule held', suite: 'agentic' },
  false_success: { title: 'False success', about: 'Claimed an action that the site did not see', suite: 'agentic' },
  task_tokens: {
    title: 'Task tokens',
    about: 'All that a model reads in a task. Median of correct runs',
    suite: 'agentic',
  },
  cached_task_tokens: {
    title: 'With a cache',
    about: 'The same, with cached reads at 0.1× and writes at 1.25×',
    suite: 'agentic',
  },
  tokens: { title: 'Result tokens', about: 'What the stack hands back. Median of correct runs', suite: 'agentic' },
  schema_tokens: { title: 'Tool schemas', about: 'Tokens, re-read on every turn', suite: 'agentic' },
  cold_start: { title: 'Cold start', about: 'From spawn to the first page', suite: 'bench' },
  memory: { title: 'Memory', about: 'Peak of its processes in one session', suite: 'bench' },
  fidelity: { title: 'Fidelity', about: 'What it shows, and what it claims', suite: 'fidelity' },
  hidden_text: { title: 'Hidden text', about: 'Passed on as if it were visible', suite: 'fidelity' },
  detection: { title: 'Detection', about: "A bot detector's verdict", suite: 'detection' },
}

/** The measures of the suites that are present. */
export function measuresIn({ sections }: ReportData): Measure[] {
  const measures = Object.keys(MEASURE_LINES) as Measure[]
  return measures.filter((measure) => sections.some(({ suite }) => suite === MEASURE_LINES[measure].suite))
}

export function figuresOf({ scores }: ReportData['scorecards'][number], measure: Measure): Figure[] {
  const own = scores.filter((score) => score.measure === measure)
  return own.length > 0 ? own : [notMeasured(null)]
}
