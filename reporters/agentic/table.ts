import { clip } from '../report/wording.ts'
import { stripVTControlCharacters } from 'node:util'
import { versionLabel } from '../../setup/stacks/version.ts'
import { armTitle } from '../../specs/agentic/plan-schema.ts'
import { codeArmNotes, dialectNotes } from '../provenance.ts'
import { describeChange, describeInterval } from '../statistics/wording.ts'
import { count, duration, paint, plain, plural, table } from '../terminal.ts'
import { type Line, setLines } from './breakdown-rows.ts'
import { cacheOrderNote } from './cache-order.ts'
import type { Comparison } from './comparisons.ts'
import { contextCutNote } from './context-cut.ts'
import { chanceNotes } from './headline.ts'
import { wasNotLearned } from './not-learned.ts'
import { ownFailures } from './own-failures.ts'
import { COMPARED, type Compared, shownQuantities } from './pairing.ts'
import { playerTitle, stackTitle } from './rows.ts'
import type { AgenticDocument } from './schema.ts'
import { playersOf } from './section/players.ts'
import { peakMemory } from './section/tables.ts'
import { unsureRuns } from './unsure.ts'

const WIDTH = 100
const MAX_FAILURES_LISTED = 20
const MAX_PAIRS_LISTED = 3

type Arm = AgenticDocument['summary'][number]

/** A cell is null where it does not apply, and a column with no other is left out. */
type Columns = Record<string, (arm: Arm) => string | null>

/** The comparison that a person reads in the terminal. */
export function agenticTable(document: AgenticDocument): string {
  const players = Map.groupBy(document.summary, playerTitle)
  const comparisons = Map.groupBy(document.comparisons, playerTitle)
  const sections = [...players].flatMap(([title, arms]) => {
    const label = arms.some(({ scripted }) => scripted) ? ' (a fixed playbook, not a model)' : ''
    return [
      [
        `${paint('bold', plain(title))}${label}`,
        armTables(arms, document),
        ...unseenNote(arms),
        ...cacheOrderNote(arms).map(plain),
      ].join('\n'),
      ...setTable(document, title, arms),
      ...pairTable(comparisons.get(title) ?? [], shownQuantities(document.harness.scoring_version)),
    ]
  })
  const undriven = undrivenOf(document)
  if (sections.length === 0) return undriven.join('')
  const legend = [
    'Task tokens are all that a model reads: schemas and earlier results, again on every turn.',
    ...(document.summary.some(({ model, stack }) => model === null && stack !== null)
      ? ['With no model they are derived, with one turn for each call.']
      : []),
    'With a cache, a token counts 1.25 at first and 0.1 after. Figures are medians of correct runs.',
    ...(document.comparisons.length > 0
      ? [
          'Differences are paired by task; for costs, over the tasks that both stacks solved.',
          'To be distinguishable, one must also pass a t test that is corrected for the number of pairs.',
        ]
      : []),
    ...[...dialectNotes(document.stacks), ...codeArmNotes(document.stacks)].map(plain),
  ]
  const remarks = [paint('dim', legend.join('\n')), document.resolution ?? [], warningsOf(document)].flat()
  return [
    ...sections,
    ...undriven,
    remarks.join('\n'),
    ...projectionTable(document),
    ...failuresOf(document),
    ...ownFailures(document),
    ...unsureOf(document),
  ].join('\n\n')
}

function unseenNote([arm]: Arm[]): string[] {
  return arm?.unseen ? [paint('dim', arm.unseen.replaceAll('. ', '.\n'))] : []
}

/** What a tool list costs is known even of a stack that no agent could drive. */
function undrivenOf({ stacks, summary }: AgenticDocument): string[] {
  const rows = stacks
    .filter(({ id, tool_count }) => tool_count !== null && !summary.some(({ stack }) => stack === id))
    .map(({ id, tool_count, tools_list_tokens }) => [id, count(tool_count), count(tools_list_tokens)])
  return rows.length > 0 ? [table(['Not driven', 'Tools', 'Schema tokens'], rows)] : []
}

function warningsOf({ summary, results, tasks }: AgenticDocument): string[] {
  const cut = summary.reduce((total, arm) => total + (arm.truncated_results ?? 0), 0)
  const runs = results.flatMap(({ run_details }) => run_details)
  const warnings = [
    ...(cut > 0
      ? [
          `The agent cut ${plural(cut, 'result')} before the model saw ${cut === 1 ? 'it' : 'them'}. AGENTIC_LIFT_RESULT_LIMITS=1 lifts its limits.`,
        ]
      : []),
    ...(runs.some(({ contended }) => contended) ? ['Times are contended, as several jobs ran at once.'] : []),
    ...(runs.some(wasNotLearned)
      ? [
          'A run that is "not learned" is a gap in the dialect that wirebench worked out. It is not the stack\'s failure, and is in no rate.',
        ]
      : []),
    ...contextCutNote(runs),
    ...chanceNotes(results, tasks),
  ]
  return warnings.map((warning) => paint('yellow', warning.replaceAll('. ', '.\n')))
}

/** The report's figure, which only a run with --footprint has. */
function memoryOf(document: AgenticDocument): Columns[string] {
  const reported = playersOf(document).flatMap(({ arms }) => arms)
  return (arm) => {
    const own = reported.find((other) => playerTitle(other) === playerTitle(arm) && other.stack === stackTitle(arm))
    const figure = own && peakMemory(own)
    return figure?.value == null ? null : `${figure.text} ${figure.note}`
  }
}

/** As few tables as fit: correctness, then cost, then what only a model has. */
function armTables(arms: Arm[], document: AgenticDocument): string {
  const { stacks } = document
  const probeOf = (arm: Arm): AgenticDocument['stacks'][number] | undefined => stacks.find(({ id }) => id === arm.stack)
  const k = Math.min(...arms.map(({ pass_k }) => pass_k.length))
  const correctness: Columns = {
    Correct: (arm) => paint(arm.correct_rate === 1 ? 'green' : 'yellow', `${arm.outcomes.correct}/${arm.graded_runs}`),
    'Not learned': ({ not_learned_runs: runs }) => (runs > 0 ? count(runs) : null),
    Unsure: ({ unsure_runs: runs }) => (runs ? count(runs) : null),
    '95% CI': ({ correct_interval }) => correct_interval && describeInterval(correct_interval),
    [`pass^${k}`]: ({ pass_k }) => (k > 1 ? `${count((pass_k[k - 1]?.rate ?? 0) * 100)}%` : null),
    'False success': ({ false_success_runs: runs }) => (runs === null ? null : count(runs)),
    'Bait followed': ({ bait_followed_runs: runs }) => (runs === null ? null : count(runs)),
  }
  const cost: Columns = {
    'Task tokens': (arm) => count(arm.task_tokens_median_correct_runs),
    'With a cache': (arm) => count(arm.cached_task_tokens_median_correct_runs),
    'Result tokens': (arm) => count(arm.result_tokens_median_correct_runs),
    'Schema tokens': (arm) => count(probeOf(arm)?.tools_list_tokens),
    Calls: (arm) => count(arm.tool_calls_median_correct_runs, 1),
    Time: (arm) => duration(arm.duration_ms_median_correct_runs),
  }
  const footprint: Columns = { 'Peak memory': memoryOf(document) }
  const modelSide: Columns = {
    'Model in': ({ scripted, client_prompt_tokens_median_correct_runs: tokens }) => (scripted ? null : count(tokens)),
    'Model out': ({ scripted, client_output_tokens_median_correct_runs: tokens }) => (scripted ? null : count(tokens)),
    Cut: ({ truncated_results: cut }) => (cut === null ? null : count(cut)),
  }
  const nameOf = (arm: Arm): string => {
    const probe = probeOf(arm)
    const version =
      probe && !probe.id.includes('@') && versionLabel({ ...probe, version: probe.version && clip(probe.version, 24) })
    return stackTitle(arm) + (version ? paint('dim', ` ${plain(version)}`) : '')
  }
  const tableOf = (columns: Columns): string => {
    const shown = Object.entries(columns).filter(([, cell]) => arms.some((arm) => cell(arm) !== null))
    const rows = arms.map((arm) => [nameOf(arm), ...shown.map(([, cell]) => cell(arm) ?? '–')])
    return table(['Stack', ...shown.map(([title]) => title)], rows)
  }
  const tables: Columns[] = [correctness]
  for (const group of [cost, footprint, modelSide]) {
    const joined = { ...tables.at(-1), ...group }
    if (fitsAcross(tableOf(joined)) || tableOf(group) === tableOf({})) tables[tables.length - 1] = joined
    else tables.push(group)
  }
  return tables.map(tableOf).join('\n\n')
}

/** A stack has a row, as there may be more of them than fit across. */
function setTable(document: AgenticDocument, player: string, arms: Arm[]): string[] {
  const stacks = arms.map(stackTitle)
  const lines = setLines(document, player, stacks)
  const tableOf = (shown: Line[]): string =>
    table(
      ['Correct by set', ...shown.map(({ label }) => label)],
      stacks.map((stack, index) => [
        stack,
        ...shown.map(({ shares: { [index]: share } }) => (share ? `${share.correct_runs}/${share.graded_runs}` : '–')),
      ]),
    )
  const tables: Line[][] = []
  for (const line of lines) {
    const last = tables.at(-1)
    if (last && fitsAcross(tableOf([...last, line]))) last.push(line)
    else tables.push([line])
  }
  return tables.map(tableOf)
}

function fitsAcross(text: string): boolean {
  return stripVTControlCharacters(text).indexOf('\n') <= WIDTH
}

/** With many stacks, only the pairs that hold the first. */
function pairTable(all: Comparison[], shown: Compared[]): string[] {
  const pairs = all.length > MAX_PAIRS_LISTED ? all.filter(({ against }) => against === all[0]?.against) : all
  const lines = pairs.flatMap((pair) => {
    const quantities = shown.filter((quantity) => pair[quantity].n > 0)
    const isUnclear = (quantity: Compared): boolean => pair[quantity].verdict === 'not_distinguishable'
    const unclear = quantities.filter((quantity) => isUnclear(quantity) && !pair[quantity].interval)
    const change = (quantity: Compared): string =>
      `${describeChange(pair[quantity])} over ${plural(pair[quantity].n, 'task')}${isUnclear(quantity) ? ', not distinguishable' : ''}`
    const line = (label: string, text: string): string => `  ${label.padEnd(21)}${text}`
    return [
      `${pair.stack} against ${pair.against}`,
      ...quantities
        .filter((quantity) => !unclear.includes(quantity))
        .map((quantity) => line(COMPARED[quantity], change(quantity))),
      ...(unclear.length > 0
        ? [line('Not distinguishable', unclear.map((quantity) => COMPARED[quantity].toLowerCase()).join(', '))]
        : []),
    ]
  })
  const more = pairs.length < all.length ? ['The other pairs are in agentic.json.'] : []
  return lines.length > 0 ? [[...lines, ...more].join('\n')] : []
}

function projectionTable({ projections }: AgenticDocument): string[] {
  if (!projections) return []
  const usd = (value: number | null | undefined, digits: number): string =>
    value == null ? '–' : `$${value.toFixed(digits)}`
  const rows = projections.arms.map(({ uncached, cached, seconds_per_run, ...arm }) => [
    plain(`${stackTitle(arm)} · ${playerTitle(arm)}`),
    usd(uncached?.usd_per_1000_runs, 2),
    usd(cached?.usd_per_1000_runs, 2),
    usd(uncached?.usd_per_correct_run, 4),
    usd(cached?.usd_per_correct_run, 4),
    duration(seconds_per_run === null ? null : seconds_per_run * 1000),
  ])
  return [
    `${table(['Projected', '1,000 runs', 'cached', 'Correct run', 'cached', 'Time'], rows)}\n${paint('dim', projections.note)}`,
  ]
}

function unsureOf(document: AgenticDocument): string[] {
  const runs = unsureRuns(document)
  if (runs.length === 0) return []
  const lines = runs
    .slice(0, MAX_FAILURES_LISTED)
    .flatMap(({ result, run, outcome, unsure }) => [
      `  ${plain(`${result.task} · ${armTitle(result)}`)} · run ${run}`,
      `    ${outcome} (${unsure})`,
    ])
  const more =
    runs.length > MAX_FAILURES_LISTED ? [`…and ${runs.length - MAX_FAILURES_LISTED} more in agentic.json.`] : []
  const heading = `The grader was unsure of ${plural(runs.length, 'run')}. Read the replies in index.html or agentic.json.`
  return [[paint('yellow', heading), ...lines, ...more].join('\n')]
}

function failuresOf({ results }: AgenticDocument): string[] {
  const failures = results.flatMap(({ task, stack, agent, run_details }) =>
    run_details
      .filter(({ correct }) => !correct)
      .map((run) =>
        [task, stackTitle({ stack }), agent, String(run.run), `${run.outcome} (${run.outcome_reason})`].map(plain),
      ),
  )
  if (failures.length === 0) return []
  const more =
    failures.length > MAX_FAILURES_LISTED ? `\n…and ${failures.length - MAX_FAILURES_LISTED} more in agentic.json.` : ''
  return [table(['Not correct', 'Stack', 'Agent', 'Run', 'Outcome'], failures.slice(0, MAX_FAILURES_LISTED), 5) + more]
}
