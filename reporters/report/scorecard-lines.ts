import { notMeasured } from './figures.ts'
import type { Figure } from './panels.ts'
import type { ReportData, ScorecardLine } from './schema.ts'

/** Those of the suites that are present. */
export function linesIn({ sections }: ReportData): ScorecardLine[] {
  return sections.flatMap(({ lines }) => lines)
}

export function figuresOf({ scores }: ReportData['scorecards'][number], { measure }: ScorecardLine): Figure[] {
  const own = scores.filter((score) => score.measure === measure)
  return own.length > 0 ? own : [notMeasured(null)]
}
