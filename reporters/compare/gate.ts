import { mean } from 'simple-statistics'
import { chanceOfFall } from '../statistics/exact.ts'
import { byFamily } from '../statistics/families.ts'
import { ALPHA } from '../statistics/interval.ts'
import { type Change, judgeTogether, type Paired } from '../statistics/paired.ts'
import type { Trials } from '../statistics/rates.ts'
import { type Match, titleOf } from './matching.ts'
import { movedTasks } from './moved.ts'
import type { ComparedArms, Flip, Measure, Thresholds } from './schema.ts'
import { toolChanges } from './tools.ts'

/** A port number or a time in a result moves its tokens by less than this. */
const JITTER = 1.01

interface Question extends Paired, Pick<Measure, 'name' | 'kind' | 'moved'> {
  /** A change is real without a test, as it cannot be chance. */
  certain: boolean
  /** As a share. Null if it is not gated. */
  allowed: number | null
}

type Case = Omit<Flip, 'beyond_chance'> & { family?: string }

/** Judges every matched pair of arms. All that can fail the gate is corrected together, so more arms bring no more false alarms. */
export function judgeMatches(matches: (Match & { excluded?: string[] })[], thresholds: Thresholds): ComparedArms[] {
  const posed = matches.map((match) => {
    const cases = shared(match.base.cases, match.head.cases).map(([name, base, head]) => ({
      name,
      base: { passes: base.passes, runs: base.runs },
      head: { passes: head.passes, runs: head.runs },
      family: head.family ?? base.family,
    }))
    return { ...match, cases, questions: questionsOf(match, cases, thresholds) }
  })
  const questions = posed.flatMap((match) => match.questions)
  const gated = judgeTogether(questions.filter(({ allowed }) => allowed !== null))
  const shown = judgeTogether(questions.filter(({ allowed }) => allowed === null))
  const bar = barForFalls(posed.flatMap(({ base, head, cases }) => (base.steady && head.steady ? [] : cases)))

  return posed.map(({ suite, base, head, cases, questions: own, excluded = [] }) => {
    const steady = base.steady && head.steady
    const flipped = cases
      .filter((entry) => rise(entry) !== 0)
      .sort((a, b) => rise(a) - rise(b))
      .map((entry) => ({
        name: entry.name,
        base: entry.base,
        head: entry.head,
        beyond_chance: rise(entry) < 0 && (steady || chanceOfFall(entry.base, entry.head) < bar),
      }))
    const measures = own.map((question) => {
      const change = (question.allowed === null ? shown : gated)(question)
      const verdict =
        question.kind === 'correctness' ? correctnessVerdict(question, change, flipped) : costVerdict(question, change)
      const { name, kind, scale, pairs, moved } = question
      const centre = (side: 0 | 1): number | null =>
        centreOf(
          pairs.map((pair) => pair[side]),
          scale,
        )
      return { name, kind, base: centre(0), head: centre(1), ...change, verdict, moved }
    })
    const versions = {
      base_version: base.version,
      head_version: head.version,
      base_version_source: base.versionSource ?? null,
      head_version_source: head.versionSource ?? null,
    }
    return {
      suite,
      kind: base.kind,
      base: titleOf(base),
      head: titleOf(head),
      ...versions,
      by_task: base.byTask ?? false,
      not_compared: excluded,
      measures,
      flipped,
      tools: toolChanges(base, head),
    }
  })
}

function questionsOf({ base, head }: Match, cases: Case[], thresholds: Thresholds): Question[] {
  const steady = base.steady && head.steady
  const correctness: Question = {
    name: 'Pass rate',
    kind: 'correctness',
    scale: 'difference',
    pairs: cases.map((entry) => [rate(entry.base), rate(entry.head), entry.family]),
    moved: [],
    certain: steady,
    allowed: thresholds.correctness / 100,
  }
  const families = new Map(cases.map(({ name, family }) => [name, family]))
  const costs = base.costs.map((cost): Question => {
    const { name, kind, values, exact = false } = cost
    const percent = kind === 'memory' || cost.ungated ? null : thresholds[kind]
    const counterpart = head.costs.find((other) => other.name === name)
    const others = counterpart?.values ?? new Map<string, number>()
    return {
      name,
      kind,
      scale: 'ratio',
      pairs: shared(values, others).flatMap(([key, before, after]) =>
        before > 0 && after > 0 ? [[before, after, families.get(key)]] : [],
      ),
      moved: counterpart ? movedTasks(cost, counterpart, steady) : [],
      certain: exact || (steady && (kind === 'tokens' || kind === 'calls')),
      allowed: percent === null ? null : percent / 100,
    }
  })
  return [correctness, ...costs]
}

function correctnessVerdict(
  { certain, allowed }: Question,
  { verdict, estimate }: Change,
  flipped: Flip[],
): Measure['verdict'] {
  if (estimate === null) return 'not_measured'
  if (flipped.length === 0) return 'unchanged'
  const fell = verdict === 'lower' || flipped.some(({ beyond_chance }) => beyond_chance)
  // With no allowance, a task that broke is not made good by another that was mended.
  if (fell) return certain || !allowed || -estimate > allowed ? 'regression' : 'worse'
  return certain || verdict === 'higher' ? 'better' : 'not_distinguishable'
}

function costVerdict({ pairs, certain, allowed, moved }: Question, change: Change): Measure['verdict'] {
  if (change.estimate === null) return 'not_measured'
  if (pairs.every(([before, after]) => before === after)) return 'unchanged'
  // A task that became far dearer is not made good by others, and is held to the threshold by itself.
  const surges = moved.filter(({ beyond_chance }) => beyond_chance)
  if (allowed !== null && surges.some(({ base, head }) => head / base > 1 + allowed)) return 'regression'
  const ratios = byFamily(pairs, ([, , family]) => family).map((unit) =>
    Math.exp(mean(unit.map(([before, after]) => Math.log(after / before)))),
  )
  if (change.verdict === 'lower' || (certain && mostlyRose(ratios.map((ratio) => 1 / ratio)))) return 'better'
  if (change.verdict !== 'higher' && !(certain && mostlyRose(ratios)))
    return surges.length > 0 ? 'worse' : 'not_distinguishable'
  return allowed !== null && change.estimate > 1 + allowed + 1e-9 ? 'regression' : 'worse'
}

/** Counts that do not vary by chance need no test, which a few tasks could not pass. A change in a few may be a race with the page. */
function mostlyRose(ratios: number[]): boolean {
  const risen = ratios.filter((ratio) => ratio > JITTER).length
  const noneFell = ratios.every((ratio) => ratio * JITTER > 1)
  return ratios.every((ratio) => ratio > 1) || (noneFell && risen * 2 >= ratios.length)
}

/** Bonferroni's correction, over the cases whose runs and passes could have been shared out clearly enough to matter. */
function barForFalls(cases: Case[]): number {
  const able = cases.filter(({ base, head }) => {
    const passes = base.passes + head.passes
    const most = Math.min(base.runs, passes)
    return chanceOfFall({ ...base, passes: most }, { ...head, passes: passes - most }) < ALPHA / 2
  })
  return ALPHA / 2 / Math.max(1, able.length)
}

function shared<Value>(base: Map<string, Value>, head: Map<string, Value>): [string, Value, Value][] {
  return [...base].flatMap(([key, value]) => {
    const other = head.get(key)
    return other === undefined ? [] : [[key, value, other]]
  })
}

function centreOf(values: number[], scale: Paired['scale']): number | null {
  if (values.length === 0) return null
  return scale === 'ratio' && values.length > 1 ? Math.exp(mean(values.map(Math.log))) : mean(values)
}

function rate({ passes, runs }: Trials): number {
  return passes / runs
}

function rise({ base, head }: Case): number {
  return rate(head) - rate(base)
}
