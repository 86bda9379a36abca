import { armTitle } from '../../../specs/agentic/plan-schema.ts'
import type { AgenticDocument } from '../schema.ts'
import { unsureRuns } from '../unsure.ts'
import { count, plural } from '../../terminal.ts'
import type { Panel } from '../../report/panels.ts'
import type { Finding } from '../../report/schema.ts'
import { clip } from '../../report/wording.ts'

const TITLE = 'Replies to read'
const MOST_ROWS = 50
const LONGEST_TEXT = 160

export function onUnsure(document: AgenticDocument): Finding[] {
  const runs = unsureRuns(document)
  if (runs.length === 0) return []
  const passes = runs.filter(({ correct }) => correct).length
  return [
    {
      text: `The grader was unsure of ${plural(runs.length, 'run')}, and counted ${count(passes)} of them as correct.`,
      limit: `Every rate includes them as graded. They are listed under "${TITLE}".`,
    },
  ]
}

export function unsureOf(document: AgenticDocument): Panel[] {
  const runs = unsureRuns(document)
  if (runs.length === 0) return []
  const rest =
    runs.length > MOST_ROWS ? ` These are the first ${MOST_ROWS}. In agentic.json, each has "unsure" set.` : ''
  return [
    {
      kind: 'list',
      title: TITLE,
      note: `The grader decided these, but a person might judge otherwise.${rest}`,
      items: runs.slice(0, MOST_ROWS).map(({ result, run, outcome, unsure, rules, expected }) => {
        const got = rules.find(({ kind }) => kind === 'answer')?.got ?? ''
        return `${result.task} · ${armTitle(result)} · run ${run}: ${outcome.replace('_', ' ')} (${unsure}). Expected “${clip(expected ?? '', LONGEST_TEXT)}”, got “${clip(got, LONGEST_TEXT)}”.`
      }),
    },
  ]
}
