import { showValue } from '../../setup/evidence/differences.ts'
import { type RunHeader, stamp } from '../run-header.ts'
import { FEWEST_UNITS } from '../statistics/interval.ts'
import { count, plural } from '../terminal.ts'
import { judgeMatches } from './gate.ts'
import { likeForLike } from './like-for-like.ts'
import { type Match, matchArms, type Pair, titleOf } from './matching.ts'
import type { CompareDocument, ComparedArms, Thresholds } from './schema.ts'
import { setupDifferences } from './setup-differences.ts'
import { type ComparedArm, isSameRun, type Side } from './side.ts'

export interface CompareInput {
  base: Map<string, Side>
  head: Map<string, Side>
  pairs: Pair[]
  thresholds: Thresholds
}

export function compareDocument({ base, head, pairs, thresholds }: CompareInput): CompareDocument {
  const both = [...base].flatMap(([suite, { harness }]) => {
    const other = head.get(suite)?.harness
    return other ? [{ suite, base: harness, head: other }] : []
  })
  const oneOutput = [...base].every(([suite, side]) => isSameRun(side, head.get(suite)))
  const { matches: whole, missing, unmatched } = matchArms(base, head, pairs, oneOutput && pairs.length > 0)
  const matches = whole.map((match) => {
    const [before, after] = [base, head].map((sides) => sides.get(match.suite)?.harness)
    return likeForLike(match, {
      sameSeed: before?.run_config.seed === after?.run_config.seed,
      oldScoring: before?.scoring_version === 1 || after?.scoring_version === 1,
    })
  })
  const arms = judgeMatches(matches, thresholds)
  const measured = arms.flatMap(({ measures }) => measures).filter(({ verdict }) => verdict !== 'not_measured')

  const problems = [
    ...missing.map((arm) => `HEAD did not measure ${arm}. If it has another name there, give --pair.`),
    ...arms
      .filter((arm) => sharesNothing(arm) && arm.not_compared.length === 0)
      .map((arm) => `${arm.base} (${arm.suite}) has no task or check in both BASE and HEAD.`),
    ...both.flatMap(({ suite }) => nothingLeft(suite, arms)),
    ...both.flatMap((run) => seedProblem(run, matches)),
    ...(matches.length + missing.length === 0 ? ['BASE measured no arm, so there is nothing to compare.'] : []),
    ...(thresholds.time !== null && !measured.some(({ kind, n }) => kind === 'time' && n >= FEWEST_UNITS)
      ? [
          `Time is gated, and no time has the ${FEWEST_UNITS} pairs that a test needs. Times taken with --jobs above 1 do not count.`,
        ]
      : []),
    ...[...base].flatMap(([suite, side]) => problemsOf(`The ${suite} run of BASE`, side)),
    ...[...head].flatMap(([suite, side]) =>
      base.has(suite) && !oneOutput ? problemsOf(`The ${suite} run of HEAD`, side) : [],
    ),
  ]
  const regressed = measured.some(({ verdict }) => verdict === 'regression')
  return {
    ...stamp(),
    verdict: problems.length > 0 ? 'not_valid' : regressed ? 'regression' : 'pass',
    problems,
    notes: [
      ...(oneOutput && pairs.length === 0 ? ['BASE and HEAD are the same run, so each arm met itself.'] : []),
      ...unmatched.map((arm) => `Only HEAD has ${arm}.`),
      ...new Set(matches.flatMap(({ notes }) => notes)),
      ...both.flatMap((run) => scoringNotes(run, base.get(run.suite)?.ifOldScoring)),
      ...matches.flatMap(dropped),
      ...resolutionOf(arms.filter((_, index) => !matches[index]?.base.steady)),
    ],
    thresholds,
    runs: both.map((run) => ({ suite: run.suite, base: run.base.run_id, head: run.head.run_id })),
    setup_differences: both.flatMap((run) => setupDifferences(run, matches)),
    arms,
  }
}

function sharesNothing({ measures }: ComparedArms): boolean {
  return measures.every(({ kind, n }) => kind !== 'correctness' || n === 0)
}

function nothingLeft(suite: string, arms: ComparedArms[]): string[] {
  const own = arms.filter((arm) => arm.suite === suite)
  return own.every(sharesNothing) && own.some(({ not_compared }) => not_compared.length > 0)
    ? [
        `Nothing is left to compare in ${suite}, as the tasks or the dialects changed between the runs. Measure both with the same wirebench, playbooks and dialects. --dialects-from reuses a learned one.`,
      ]
    : []
}

function scoringNotes(
  { suite, base, head }: { suite: string; base: RunHeader; head: RunHeader },
  ifOld: string | undefined,
): string[] {
  const [before, after] = [base.scoring_version, head.scoring_version]
  const old = Object.entries({ BASE: before, HEAD: after }).flatMap(([side, version]) => (version === 1 ? side : []))
  const differs = `The ${suite} runs were scored by other rules: version ${before} in BASE, and ${after} in HEAD.`
  const advice = `${ifOld} "wirebench ${suite} --replay latest" with --output on ${old.join(' and on ')} gives the better figure.`
  return [...(before === after ? [] : [differs]), ...(ifOld && old.length > 0 ? [advice] : [])]
}

/** Where nothing varies by chance every change is taken for real, and other site data would be such a change. */
function seedProblem(
  { suite, base, head }: { suite: string; base: RunHeader; head: RunHeader },
  matches: Match[],
): string[] {
  const [before, after] = [base, head].map(({ run_config }) => showValue(run_config.seed))
  return before !== after && matches.some((match) => match.suite === suite && match.base.steady)
    ? [
        `The ${suite} runs have other site data: seed ${before} in BASE, and ${after} in HEAD. Give both the same --seed.`,
      ]
    : []
}

function problemsOf(run: string, { harness, harnessErrors = 0, problems = [] }: Side): string[] {
  const incomplete = `is incomplete, with ${count(harness.recorded_cells)} of ${plural(harness.planned_cells, 'cell')}`
  const errors = harnessErrors > 0 ? [`has ${plural(harnessErrors, 'harness error')}`] : []
  return [...(harness.complete ? [] : [incomplete]), ...errors, ...problems].map((problem) => `${run} ${problem}.`)
}

function dropped({ suite, base, head }: Match): string[] {
  const measuredIn = ({ cases, costs }: ComparedArm): string[] => [
    ...cases.keys(),
    ...costs.filter(({ values }) => values.size > 0).map(({ name }) => name),
  ]
  const kept = new Set(measuredIn(head))
  const lost = measuredIn(base).filter((name) => !kept.has(name))
  // A cost's name may hold a comma.
  const names = lost.join(lost.some((name) => name.includes(',')) ? '; ' : ', ')
  return lost.length > 0 ? [`Not compared for ${titleOf(base)} (${suite}), as HEAD lacks them: ${names}.`] : []
}

/** A pass means little if the run was too small to fail. */
function resolutionOf(arms: ComparedArms[]): string[] {
  const rates = arms.flatMap(({ by_task, measures }) =>
    by_task ? measures.filter(({ kind, n }) => kind === 'correctness' && n > 0) : [],
  )
  if (rates.length === 0) return []
  const coarsest = Math.max(...rates.map(({ detectable }) => detectable ?? Infinity))
  return Number.isFinite(coarsest)
    ? [`With a model, a fall of under ${count(coarsest * 100)} points in the pass rate could be missed.`]
    : [
        `With a model and fewer than ${FEWEST_UNITS} tasks, only a single task's collapse or the schema tokens can fail the gate.`,
      ]
}
