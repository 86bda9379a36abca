import { armTitle } from '../../../specs/agentic/plan-schema.ts'
import { codeArmNotes } from '../../provenance.ts'
import { COMPARED, type Compared, shownQuantities } from '../pairing.ts'
import { playerTitle, stackTitle } from '../rows.ts'
import type { AgenticDocument } from '../schema.ts'
import { visionOf } from '../vision.ts'
import { spreadOf } from '../../statistics/describe.ts'
import type { Change } from '../../statistics/paired.ts'
import { describeChange } from '../../statistics/wording.ts'
import { plural } from '../../terminal.ts'
import type { Panel, Figure } from '../../report/panels.ts'
import { amount, list, notMeasured, percent } from '../../report/figures.ts'
import { type ArmResults, correctness, falseSuccess, type Player, tokensOf } from './players.ts'

export function tablesOf(player: Player, { harness }: AgenticDocument): Panel[] {
  return [
    standings(player),
    ...(player.comparisons.length > 0 ? [pairs(player, shownQuantities(harness.scoring_version))] : []),
  ]
}

export function projectionsOf({ projections }: AgenticDocument): Panel[] {
  if (!projections) return []
  const usd = (value: number | null | undefined): Figure => ({
    text: value == null ? '–' : `$${value.toLocaleString('en-US', { maximumSignificantDigits: 3 })}`,
    value: value ?? null,
  })
  return [
    {
      kind: 'table',
      title: 'Projected cost',
      note: projections.note,
      head: ['Stack', 'Per 1,000 runs', 'With a cache', 'Per correct run', 'With a cache', 'Time for a run'],
      rows: projections.arms.map(({ uncached, cached, seconds_per_run, ...arm }) => [
        { text: stackTitle(arm), note: `${playerTitle(arm)}, ${arm.token_basis} tokens` },
        ...[uncached, cached].map((cost) => usd(cost?.usd_per_1000_runs)),
        ...[uncached, cached].map((cost) => usd(cost?.usd_per_correct_run)),
        amount(seconds_per_run && seconds_per_run * 1000, 'ms'),
      ]),
    },
  ]
}

export function notesOf({ harness, stacks }: AgenticDocument): Panel[] {
  const items = [
    ...stacks.filter(({ skipped }) => skipped).map(({ id, reason }) => `${id} was skipped: ${reason}.`),
    ...harness.skipped_arms.map((arm) => `${armTitle(arm)} was skipped: ${arm.reason}.`),
    ...Array.from(
      Map.groupBy(harness.skipped_tasks, ({ reason }) => reason),
      ([reason, [first, ...rest]]) =>
        `The task ${first?.id} was dropped for every arm: ${reason}.${rest.length > 0 ? ` The same goes for ${rest.map(({ id }) => id).join(', ')}.` : ''}`,
    ),
    ...harness.not_learned.map(
      (cell) => `${cell.task} · ${armTitle(cell)} was lost to our learning, and not by the stack: ${cell.detail}`,
    ),
    ...codeArmNotes(stacks),
    ...harness.notes,
    `Text is counted with ${harness.tokenizer}, and an image as ${harness.image_token_formula} tokens${harness.scoring_version > 1 ? ', after shrinking it as a provider would' : ''}.`,
  ]
  return list('Notes on this run', items)
}

function standings({ title, scripted, unseen, ownBrowser, arms, costs }: Player): Panel {
  const k = Math.min(...arms.map(({ pass_k }) => pass_k.length))
  const columns: [string, (arm: ArmResults) => Figure][] = [
    ['Stack', ({ stack }) => ({ text: stack })],
    ['Correct', correctness],
    ['False success', falseSuccess],
    ['Wrong', ({ outcomes }) => amount(outcomes.wrong, 'count')],
    ['Gave up', ({ outcomes }) => amount(outcomes.gave_up, 'count')],
    ['Timed out or blocked', ({ outcomes }) => amount(outcomes.timeout + outcomes.blocked, 'count')],
    ...costs.map((cost): [string, (arm: ArmResults) => Figure] => [COMPARED[cost], (arm) => tokensOf(arm, cost)]),
    ['Calls', (arm) => amount(arm.tool_calls_median_correct_runs, 'count')],
    ['Images', (arm) => amount(visionOf(arm.runs).images_per_correct_run, 'count')],
    ['Time', (arm) => amount(arm.duration_ms_median_correct_runs, 'ms')],
  ]
  const passK = ({ pass_k }: ArmResults): Figure => ({ text: percent(pass_k[k - 1]?.rate), value: pass_k[k - 1]?.rate })
  if (!scripted)
    columns.splice(-1, 0, ['Model tokens', (arm) => amount(arm.client_prompt_tokens_median_correct_runs, 'tokens')])
  if (arms.some(({ not_learned_runs }) => not_learned_runs))
    columns.splice(2, 0, ['Not learned', ({ not_learned_runs }) => amount(not_learned_runs, 'count')])
  if (arms.some(({ unsure_runs }) => unsure_runs))
    columns.splice(2, 0, ['Unsure', ({ unsure_runs }) => amount(unsure_runs, 'count')])
  if (arms.some(({ runs }) => runs.some(({ footprint }) => footprint))) columns.push(['Peak memory', peakMemory])
  if (k > 1) columns.splice(2, 0, [`All ${k} runs right`, passK])
  return {
    kind: 'table',
    title: `Results: ${title}`,
    note: `${scripted ? 'A fixed playbook, not a model. ' : ''}CI is the 95% interval. Calls, tokens and time are medians, and images a mean, over ${ownBrowser ? 'its correct runs' : "each stack's own correct runs: compare stacks in the paired table"}.${unseen ? ` ${unseen} Those figures are dashes.` : ''}`,
    head: columns.map(([label]) => label),
    rows: arms
      .toSorted((a, b) => (b.correct_rate ?? -1) - (a.correct_rate ?? -1))
      .map((arm) => columns.map(([, figureOf]) => figureOf(arm))),
  }
}

export function peakMemory({ runs }: ArmResults): Figure {
  const usages = runs.flatMap(({ correct, footprint }) => (correct && footprint) || [])
  const peaks = spreadOf(usages.map(({ peak_memory_bytes }) => peak_memory_bytes))
  return amount(peaks?.median, 'bytes', usages[0]?.basis.toUpperCase())
}

function pairs({ title, comparisons }: Player, shown: Compared[]): Panel {
  const quantities = shown.filter((quantity) => comparisons.some((pair) => pair[quantity].verdict !== 'not_measured'))
  return {
    kind: 'table',
    title: `Stack against stack: ${title}`,
    note: 'Paired by task, with 95% intervals. Costs cover the tasks that both solved. Verdicts are corrected for the number of pairs.',
    head: ['Stack', ...quantities.map((quantity) => COMPARED[quantity])],
    rows: comparisons.map((pair) => [
      { text: pair.stack, note: `against ${pair.against}` },
      ...quantities.map((quantity) => change(pair[quantity], quantity === 'correct_rate' ? 'higher' : 'lower')),
    ]),
  }
}

function change(measured: Change, better: Change['verdict']): Figure {
  const { verdict, estimate, n } = measured
  if (verdict === 'not_measured') return notMeasured(null)
  const note = `${verdict.replace('_', ' ')}, ${plural(n, 'task')}`
  const tone = verdict === 'not_distinguishable' ? undefined : verdict === better ? 'good' : 'bad'
  return { text: describeChange(measured), value: estimate, note, tone }
}
