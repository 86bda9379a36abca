import { armTitle } from '../../specs/agentic/plan-schema.ts'
import type { RunDetail } from './record.ts'
import { type AgenticDocument, agenticSchema } from './schema.ts'
import { FEWEST_UNITS } from '../statistics/interval.ts'
import { plural } from '../terminal.ts'
import { amount } from '../report/figures.ts'
import { gate } from '../report/readiness.ts'
import type { Score } from '../report/schema.ts'
import type { MakeSection, Section } from '../report/section.ts'
import { some } from '../report/wording.ts'
import { breakdownOf } from './section/breakdown.ts'
import { chartsOf, timesOf } from './section/charts.ts'
import { findingsOf } from './section/findings.ts'
import { gridOf } from './section/grid.ts'
import { overviewOf } from './section/overview.ts'
import { correctness, falseSuccess, type Player, playersOf, timeOf, tokensOf } from './section/players.ts'
import { notesOf, projectionsOf, tablesOf } from './section/tables.ts'

const FEWEST_MODEL_RUNS = 5

type Gates = NonNullable<Section['gates']>

const LINES = [
  { measure: 'correctness', title: 'Correct', about: 'Runs in which every rule held' },
  { measure: 'false_success', title: 'False success', about: 'Claimed an action that the site did not see' },
  { measure: 'task_tokens', title: 'Task tokens', about: 'All that a model reads in a task. Median of correct runs' },
  {
    measure: 'cached_task_tokens',
    title: 'With a cache',
    about: 'The same, with cached reads at 0.1× and writes at 1.25×',
  },
  { measure: 'tokens', title: 'Result tokens', about: 'What the stack hands back. Median of correct runs' },
  { measure: 'task_time', title: 'Time', about: 'For a task, with its start. Median of correct runs' },
  { measure: 'schema_tokens', title: 'Tool schemas', about: 'Tokens of its tool list, or of its skill' },
]

export const section: MakeSection = (json) => {
  const document = agenticSchema.parse(json)
  const { harness, stacks, summary } = document
  const players = playersOf(document)
  const ran = new Set(summary.map(({ stack }) => stack))
  return {
    title: 'Agents on tasks',
    about: 'Does an agent finish the job on each stack, and what does that cost in tokens?',
    runs: [harness],
    harnessErrors: harness.harness_errors.map((cell) => `${cell.task} · ${armTitle(cell)} · run ${cell.run}`),
    skipped: stacks.filter(({ id, configured }) => configured && !ran.has(id)).map(({ id }) => id),
    gates: [...gatesOf(document, players), ...(harness.scoring_version > 1 ? evidenceGates(document, players) : [])],
    overviews: players.map(overviewOf),
    findings: findingsOf(document, players),
    lines: LINES,
    scorecards: stacks
      .filter(({ skipped }) => !skipped)
      .map((stack) => ({ ...stack, stack: stack.id, scores: scoresOf(stack, players) })),
    blocks: [
      ...players.flatMap((player) => [
        ...chartsOf(player, document),
        ...tablesOf(player, document),
        ...breakdownOf(player, document),
      ]),
      ...gridOf(document, players),
      ...players.flatMap(timesOf),
      ...projectionsOf(document),
      ...notesOf(document),
    ],
  }
}

function gatesOf({ harness, sample }: AgenticDocument, players: Player[]): Gates {
  const withModel = players.filter(({ scripted }) => !scripted).flatMap(({ arms }) => arms)
  const fewest = withModel.flatMap(({ results }) => results).reduce((n, row) => Math.min(n, row.graded_runs), Infinity)
  const mismatches = harness.prompt_mismatches.map((cell) => `${cell.task} · ${armTitle(cell)}`)
  return [
    gate(
      'whole_task_sets',
      !harness.whole_task_sets && 'Single tasks were picked by id. Run whole sets, or a tasks file.',
      'No task was picked by id.',
    ),
    gate(
      'enough_runs',
      fewest < FEWEST_MODEL_RUNS &&
        `A model has only ${plural(fewest, 'graded run')} of a task, and needs ${FEWEST_MODEL_RUNS}.`,
      withModel.length > 0
        ? `Each model has ${fewest} or more graded runs of each task.`
        : 'No model ran, and a fixed playbook needs only one run.',
    ),
    gate(
      'prompts_identical',
      !harness.prompt_identity_verified &&
        (mismatches.length > 0 ? `Another prompt arrived in ${some(mismatches)}.` : 'No prompt was seen to arrive.'),
      'Every arm got the same prompt, byte for byte.',
    ),
    gate('not_a_sample', sample && 'This is a reduced run for development.', 'It is not marked as a sample.'),
  ]
}

function evidenceGates({ harness, tasks, agents }: AgenticDocument, players: Player[]): Gates {
  const families = new Map(tasks.map(({ id, family }) => [id, family ?? id]))
  const arms = players.flatMap((player) => player.arms)
  const fewest = Math.min(
    families.size,
    ...arms.map(
      ({ results }) => new Set(results.filter((row) => row.graded_runs > 0).map(({ task }) => families.get(task))).size,
    ),
  )
  const doubtful = arms
    .flatMap(({ results }) => results)
    .filter(({ run_details }) => run_details.some(isInDoubt))
    .map((row) => `${row.task} · ${armTitle(row)}`)
  const lost = harness.not_learned.map((cell) => `${cell.task} · ${armTitle(cell)}`)
  return [
    gate(
      'enough_evidence',
      fewest < FEWEST_UNITS &&
        `An arm was graded on only ${plural(fewest, 'independent task')}, and needs ${FEWEST_UNITS}.`,
      `Each arm was graded on ${fewest} or more independent tasks.`,
    ),
    gate(
      'witnesses_agree',
      doubtful.length > 0 &&
        `The tap could not read a message, or saw other calls than the agent made, in ${some(doubtful)}.`,
      agents.some(({ own }) => own)
        ? "No witness contradicts another. A user's agent gives no account of its calls to compare."
        : 'The tap read every message, and saw the calls that the agent made.',
    ),
    gate(
      'all_learned',
      lost.length > 0 && `A learned dialect fell short in ${some([...new Set(lost)])}. Those runs are in no rate.`,
      'No run was lost to a gap in a learned dialect.',
    ),
  ]
}

/** An agent that was stopped, or that denied a call itself, may have announced calls that never reached the wire. */
function isInDoubt({ unread_messages, tool_calls: { transport, client }, outcome }: RunDetail): boolean {
  const wasStopped = outcome === 'timeout' || outcome === 'blocked' || outcome === 'harness_error'
  if (transport === null || client === null) return Boolean(unread_messages)
  return Boolean(unread_messages) || (wasStopped ? transport > client + 1 : transport !== client)
}

function scoresOf(
  { id, kind, tools_list_tokens, tool_count }: AgenticDocument['stacks'][number],
  players: Player[],
): Score[] {
  const perPlayer = players.flatMap((player) => {
    const arm = player.arms.find(({ stack }) => stack === id)
    if (!arm) return []
    const scores: Score[] = [
      { measure: 'correctness', ...correctness(arm) },
      { measure: 'false_success', ...falseSuccess(arm) },
      { measure: 'task_tokens', ...tokensOf(arm, 'task_tokens') },
      { measure: 'cached_task_tokens', ...tokensOf(arm, 'cached_task_tokens') },
      { measure: 'tokens', ...tokensOf(arm, 'result_tokens') },
      { measure: 'task_time', ...timeOf(arm) },
    ]
    return scores.map((score) => ({ ...score, note: [player.title, score.note].filter(Boolean).join(' · ') }))
  })
  const tools = tool_count === null ? undefined : kind === 'cli' ? 'skill' : plural(tool_count, 'tool')
  return [...perPlayer, { measure: 'schema_tokens', ...amount(tools_list_tokens, 'tokens', tools) }]
}
