import { type AgenticPlan, BASELINE, promptOf } from '../../specs/agentic/plan-schema.ts'
import { sha256 } from '../../setup/base/hash.ts'
import { type CountTokens, LONGEST_RUN, TOKENIZER } from '../../setup/evidence/tokens.ts'
import { startAlike } from '../cold-start.ts'
import { type RunHeader, stamp } from '../run-header.ts'
import { wilson } from '../statistics/rates.ts'
import { byAbility, bySet } from './breakdown.ts'
import { compareStacks, type Comparison, standingOf } from './comparisons.ts'
import { familyOf } from './family.ts'
import { chanceNotes, inHeadline } from './headline.ts'
import { aggregate, METRICS, perMetric } from './metrics.ts'
import { wasNotLearned } from './not-learned.ts'
import { type ArmTasks, armsOf } from './pairing.ts'
import { projectionsOf } from './projections.ts'
import type { RunDetail } from './record.ts'
import { contextCutNote } from './context-cut.ts'
import { resolutionOf } from './resolution.ts'
import { groupRows, recordsOf, type Row } from './rows.ts'
import type { AgenticDocument } from './schema.ts'
import { graded, tally } from './tally.ts'
import { VISION_CLAIM, visionOf } from './vision.ts'

const COST_NOTE =
  "No cost is reported. An agent CLI prices any model's tokens from its own table of hosted prices, so cost_usd_reported is kept for auditing only."

const NOT_BENCHMARKABLE = [
  {
    id: 'antigravity',
    reason:
      "By the Owl Browser benchmark's account, agy cannot be pointed at a chosen model server and has no documented non-interactive login, so nobody could repeat a run.",
  },
]

export function agenticDocument(
  plan: AgenticPlan,
  header: RunHeader,
  allRows: Row[],
  countTokens: CountTokens,
): AgenticDocument {
  const rows = allRows.filter(({ task }) => task !== BASELINE)
  const stacks = plan.stacks.map((stack) => ({
    ...stack,
    tool_count: stack.tools_catalog?.length ?? null,
    unused_tools: unusedTools(stack, rows),
    tools_list_tokens:
      stack.tools_catalog &&
      countTokens(JSON.stringify(stack.tools_catalog)).tokens +
        (stack.kind === 'cli' ? countTokens(stack.server_instructions ?? '').tokens : 0),
  }))
  const visionBy = (keyOf: (row: Row) => string): AgenticDocument['vision']['by_stack'] =>
    Object.fromEntries(
      groupRows(
        rows.filter(({ stack }) => stack !== null),
        keyOf,
      ).map(([first, group]) => [keyOf(first), visionOf(graded(recordsOf(group)))]),
    )
  const results = resultsOf(rows)
  const scoring = header.scoring_version
  const tasks = tasksOf(plan, rows)
  const arms = armsOf(inHeadline(results, tasks), scoring === 1 ? [] : tasks)
  const timesPair = (one: string, other: string): boolean =>
    scoring === 1 || allStartAlike(plan.stacks.filter(({ id }) => id === one || id === other))
  const comparisons = plan.players.flatMap(({ agent, model, scripted }) =>
    compareStacks(
      arms.filter((arm) => arm.agent === agent && arm.model === model),
      scripted,
      timesPair,
    ),
  )

  return {
    ...stamp(),
    sample: plan.sample,
    efficiency_basis: 'correct_runs_only',
    cost: null,
    cost_note: COST_NOTE,
    not_benchmarkable: NOT_BENCHMARKABLE,
    harness: harnessOf(plan, header, allRows),
    agents: [
      ...new Map(plan.players.map(({ agent, version, own = null }) => [agent, { id: agent, version, own }])).values(),
    ],
    stacks,
    tasks,
    baseline: baselineOf(stacks, allRows),
    summary: summaryOf(inHeadline(rows, tasks), arms, comparisons),
    by_set: bySet(tasks, rows),
    by_ability: byAbility(tasks, rows),
    comparisons,
    resolution: resolutionOf(comparisons),
    projections: projectionsOf(plan, inHeadline(rows, tasks), scoring),
    results,
    vision: {
      claim: VISION_CLAIM,
      by_stack: visionBy(({ stack }) => `${stack}`),
      by_agent_stack: visionBy(({ agent, stack }) => `${agent}/${stack}`),
    },
  }
}

function harnessOf(plan: AgenticPlan, header: RunHeader, rows: Row[]): AgenticDocument['harness'] {
  const place = ({ agent, model, stack, task, run }: Row): Pick<Row, 'agent' | 'model' | 'stack' | 'task' | 'run'> => ({
    agent,
    model,
    stack,
    task,
    run,
  })
  const prompt_mismatches = rows.flatMap((row) => {
    const expected_sha256 = sha256(promptOf(plan, row.task))
    const prompt_sha256 = row.record?.prompt_sha256 ?? expected_sha256
    return prompt_sha256 === expected_sha256 ? [] : [{ ...place(row), prompt_sha256, expected_sha256 }]
  })
  const harness_errors = rows.flatMap((row) => {
    if (row.record && wasNotLearned(row.record)) return []
    const detail = row.record?.outcome === 'harness_error' ? row.record.outcome_detail : row.error
    return detail === null ? [] : [{ ...place(row), detail }]
  })
  return {
    ...header,
    tokenizer: TOKENIZER,
    image_token_formula: 'ceil(width * height / 750)',
    prompt_template: plan.prompt_template,
    prompt_identity_verified: prompt_mismatches.length === 0 && rows.some(({ record }) => record?.prompt_sha256),
    prompt_mismatches,
    whole_task_sets: plan.whole_sets,
    skipped_tasks: plan.skipped_tasks,
    skipped_arms: plan.skipped_arms,
    harness_errors,
    not_learned: rows.flatMap((row) =>
      row.record && wasNotLearned(row.record) ? { ...place(row), detail: row.record.outcome_detail ?? '' } : [],
    ),
    notes: [
      ...plan.notes,
      ...chanceNotes(
        rows.filter(({ task }) => task !== BASELINE),
        plan.tasks,
      ),
      ...notesOn(plan, recordsOf(rows), header.scoring_version),
    ],
  }
}

function notesOn(plan: AgenticPlan, records: RunDetail[], scoring: number): string[] {
  const transports = new Set(plan.stacks.flatMap(({ transport }) => transport ?? []))
  const notes: Record<string, boolean> = {
    'Scripted arms play a fixed playbook. They show what a stack costs an ideal agent, and not how a model fares on it.':
      plan.players.some(({ scripted }) => scripted),
    'Some stacks are reached over HTTP and some over stdio. Times are not corrected for that; tokens and calls do not depend on it.':
      scoring === 1 && transports.size > 1,
    'Some stacks start their server and browser in each cell, and some find them running. Their times are not paired; tokens and calls do not depend on it.':
      scoring > 1 && !allStartAlike(plan.stacks.filter(({ skipped }) => !skipped)),
    'Blocks ran on several machines, so medians of time mix them. Paired times do not.':
      new Set(records.map(({ machine }) => machine)).size > 1,
    'Several blocks ran at once, so times are contended.': records.some(({ contended }) => contended),
    [`Some results held an unbroken run of over ${LONGEST_RUN} characters, which was tokenised in pieces. See text_tokens_approximate.`]:
      records.some((record) => record.text_tokens_approximate),
  }
  return [...Object.keys(notes).filter((note) => notes[note]), ...contextCutNote(records)]
}

function unusedTools({ id, tools_catalog }: AgenticPlan['stacks'][number], rows: Row[]): string[] | null {
  const runs = recordsOf(rows.filter(({ stack }) => stack === id))
  const used = new Set(runs.flatMap(({ steps }) => steps.map(({ tool }) => tool)))
  return tools_catalog && runs.length > 0
    ? tools_catalog.map(({ name }) => String(name)).filter((name) => !used.has(name))
    : null
}

function allStartAlike(stacks: AgenticPlan['stacks']): boolean {
  return stacks.every((stack) => startAlike(stack, stacks[0] ?? stack))
}

function tasksOf(plan: AgenticPlan, rows: Row[]): AgenticDocument['tasks'] {
  const byTask = Map.groupBy(rows, ({ task }) => task)
  return plan.tasks.map((task) => {
    const own = byTask.get(task.id) ?? []
    const solved_by = [...new Set(own.flatMap(({ stack, record }) => (record?.correct && stack) || []))]
    const solved = solved_by.length > 0
    const vision = visionOf(graded(recordsOf(own)))
    return {
      ...task,
      family: familyOf(task),
      prompt_sha256: sha256(task.prompt_text),
      any_stack_correct: solved,
      solved_by_any_stack: solved,
      solved_by,
      vision,
    }
  })
}

function baselineOf(stacks: AgenticDocument['stacks'], rows: Row[]): AgenticDocument['baseline'] {
  const asked = rows.filter(({ task }) => task === BASELINE)
  const arms = groupRows(rows, ({ agent, model, stack }) => [agent, model, stack])
  return arms.flatMap(([{ agent, model, stack: id }]) => {
    const stack = stacks.find((candidate) => candidate.id === id)
    if (!stack) return []
    const [connected, alone] = [id, null].map(
      (wanted) => asked.find((row) => row.agent === agent && row.model === model && row.stack === wanted)?.record,
    )
    const [withStack = null, withNone = null] = [connected, alone].map(
      (record) => record && METRICS.client_prompt_tokens(record),
    )
    return {
      agent,
      model,
      stack: stack.id,
      tool_count: stack.tool_count,
      tools_list_tokens: stack.tools_list_tokens,
      outcome: connected?.outcome ?? null,
      client_tokens: connected?.client_tokens ?? null,
      client_tokens_without_stack: alone?.client_tokens ?? null,
      connection_tokens: withStack === null || withNone === null ? null : withStack - withNone,
      evidence: [connected, alone].flatMap((record) =>
        record ? { path: record.evidence, sha256: record.evidence_sha256 } : [],
      ),
    }
  })
}

function summaryOf(rows: Row[], arms: ArmTasks[], comparisons: Comparison[]): AgenticDocument['summary'] {
  const summary = groupRows(rows, ({ agent, model, stack }) => [agent, model, stack]).flatMap(([first, group]) => {
    const arm = arms.find(
      ({ agent, model, stack }) => agent === first.agent && model === first.model && stack === first.stack,
    )
    if (!arm) return []
    const { correct_runs, all_runs, ...counts } = describeGroup(first, group)
    return {
      ...counts,
      unseen: recordsOf(group)[0]?.unseen ?? null,
      ...standingOf(arm, comparisons),
      ...perMetric('_median_correct_runs', (metric) => correct_runs[metric]?.median ?? null),
      ...perMetric('_median_all_runs', (metric) => all_runs[metric]?.median ?? null),
    }
  })
  return summary.sort(
    (a, b) => Number(a.scripted) - Number(b.scripted) || (b.correct_rate ?? -1) - (a.correct_rate ?? -1),
  )
}

function resultsOf(rows: Row[]): AgenticDocument['results'] {
  return groupRows(rows, ({ agent, model, stack, task }) => [agent, model, stack, task]).map(([first, group]) => {
    const run_details = recordsOf(group)
    const described = describeGroup(first, group)
    const correct_interval = wilson({ passes: described.outcomes.correct, runs: described.graded_runs })
    return {
      task: first.task,
      ...described,
      correct_interval,
      vision: first.stack === null ? null : visionOf(graded(run_details)),
      run_details,
    }
  })
}

function describeGroup(
  { agent, model, stack, scripted }: Row,
  group: Row[],
): Omit<AgenticDocument['results'][number], 'task' | 'correct_interval' | 'vision' | 'run_details'> {
  const records = recordsOf(group)
  return {
    agent,
    model,
    stack,
    scripted,
    ...tally(records, group.length - records.length),
    correct_runs: aggregate(records.filter(({ correct }) => correct)),
    all_runs: aggregate(graded(records)),
  }
}
