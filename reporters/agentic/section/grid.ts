import { COMPARED } from '../pairing.ts'
import type { RunDetail } from '../record.ts'
import type { AgenticDocument } from '../schema.ts'
import { count, plural } from '../../terminal.ts'
import type { Panel, EmbeddedRun, Square } from '../../report/panels.ts'
import { clip } from '../../report/wording.ts'
import type { Player } from './players.ts'
import { unsureOf } from './unsure.ts'

type Result = AgenticDocument['results'][number]
type Row = AgenticDocument['tasks'][number] & { results: (Result | undefined)[] }

// These keep the page quick to open, whatever the size of the run.
const MOST_SQUARES = 1500
const MOST_EMBEDDED_CHARACTERS = 2_000_000
const MOST_STEPS = 40
const MOST_ACTIONS = 12
const LONGEST_TEXT = 600
const LONGEST_RESULT = 3001

export function gridOf(document: AgenticDocument, players: Player[]): Panel[] {
  const { tasks } = document
  const arms = players.flatMap(({ title, arms: own }) =>
    own.map(({ stack, results }) => ({ stack, player: title, byTask: new Map(results.map((row) => [row.task, row])) })),
  )
  if (arms.length === 0) return []
  const all = tasks.map((task) => ({ ...task, results: arms.map(({ byTask }) => byTask.get(task.id)) }))
  const failingFirst = all
    .toSorted((a, b) => Number(hasFailure(b)) - Number(hasFailure(a)))
    .slice(0, Math.ceil(MOST_SQUARES / arms.length))
  const embedded = chooseRuns(failingFirst)
  const total = all.flatMap(({ results }) => results.flatMap((result) => result?.run_details ?? [])).length
  const bounds = [
    failingFirst.length < all.length && `shows ${count(failingFirst.length)} of ${plural(all.length, 'task')}`,
    embedded.size < total && `holds the steps of ${count(embedded.size)} of ${plural(total, 'run')}`,
  ].filter(Boolean)
  const bounded = ` To stay quick, this page ${bounds.join(' and ')}, failures first. agentic.json has them all.`
  return [
    {
      kind: 'grid',
      title: 'Task by task',
      note: `Correct runs, and their median ${COMPARED[players[0]?.costs[0] ?? 'task_tokens'].toLowerCase()}. Open a square for its steps, its rules and what the site saw.${bounds.length > 0 ? bounded : ''}`,
      arms: arms.map(({ stack, player }) => ({ stack, player })),
      tasks: all
        .filter((row) => failingFirst.includes(row))
        .map(({ id, set, prompt_text, results }) => ({
          id,
          set,
          prompt: clip(prompt_text, LONGEST_TEXT * 3),
          squares: results.map((result) => (result ? squareOf(result, embedded) : null)),
        })),
    },
    ...unsureOf(document),
  ]
}

function hasFailure({ results }: Row): boolean {
  return results.some((result) => result && (result.outcomes.correct < result.total_runs || result.unsure_runs))
}

/** Every square gets one run before any gets a second, so that a failure has another stack's run to stand beside. */
function chooseRuns(rows: Row[]): Map<RunDetail, EmbeddedRun> {
  const queue = rows
    .flatMap(({ results }) => results.flatMap((result) => result ?? []))
    .flatMap(({ run_details }) =>
      run_details
        .toSorted((a, b) => Number(a.correct && !a.unsure) - Number(b.correct && !b.unsure))
        .map((run, turn) => ({ run, turn })),
    )
    .sort((a, b) => a.turn - b.turn)
  const chosen = new Map<RunDetail, EmbeddedRun>()
  let room = MOST_EMBEDDED_CHARACTERS
  for (const { run } of queue) {
    const short = shorten(run)
    room -= JSON.stringify(short).length
    if (room < 0) break
    chosen.set(run, short)
  }
  return chosen
}

function squareOf(result: Result, embedded: Map<RunDetail, EmbeddedRun>): Square {
  return {
    outcomes: Object.fromEntries(Object.entries(result.outcomes).filter(([, runs]) => runs > 0)),
    false_success_runs: result.false_success_runs,
    unsure_runs: result.unsure_runs,
    tokens: (result.correct_runs.result_tokens ?? result.correct_runs.payload_total_tokens)?.median ?? null,
    task_tokens: result.correct_runs.task_tokens?.median ?? null,
    runs: result.run_details.flatMap((run) => embedded.get(run) ?? []),
  }
}

function shorten({ steps, site, rules, ...run }: RunDetail): EmbeddedRun {
  const short = {
    run: run.run,
    outcome: run.outcome,
    outcome_reason: run.outcome_reason,
    outcome_detail: run.outcome_detail,
    unsure: run.unsure,
    false_success: run.false_success,
    // The verdict rests on the end of a reply.
    answer: run.answer && run.answer.length > LONGEST_TEXT ? `…${run.answer.slice(1 - LONGEST_TEXT)}` : run.answer,
    duration_ms: run.duration_ms,
    payload_total_tokens: run.payload_total_tokens,
    task_tokens: run.task_tokens,
    result_tokens: run.result_tokens,
    truncated_results: run.truncated_results,
    rules,
    steps: steps.slice(0, MOST_STEPS),
    total_steps: run.tool_calls.transport === null ? null : steps.length,
    site: { ...site, actions: site.actions.slice(0, MOST_ACTIONS) },
    total_actions: site.actions.length,
    evidence: run.evidence,
  }
  const clipped = JSON.stringify(short, (key, value: unknown) =>
    typeof value === 'string' ? clip(value, key === 'result' ? LONGEST_RESULT : LONGEST_TEXT) : value,
  )
  return JSON.parse(clipped) as EmbeddedRun
}
