import { mean } from 'simple-statistics'
import type { Cost } from '../compare/side.ts'
import { toolChanges } from '../compare/tools.ts'
import { plural } from '../terminal.ts'
import {
  areTimedAlike,
  countedIn,
  figureOf,
  leadCosts,
  measureOf,
  originOf,
  type Release,
  type Result,
  type Series,
  totalOf,
  trialsOf,
  valueOf,
} from './releases.ts'
import type { Step, Trend } from './schema.ts'

type Pair = [before: Result, after: Result]

export function trendOf({ releases, player, ...series }: Series): Trend[] {
  const latest = releases.at(-1)
  if (!latest) return []
  const costs = leadCosts(latest)
  const earliest = releases.slice(0, -2).find((release) => joined(release, latest).length > 0)
  return [
    {
      ...series,
      player: player.join(' · ') || null,
      steady: latest.newest.arm.steady,
      measures: costs.map(measureOf),
      releases: releases.map((release, index) => {
        const [before, results] = [releases[index - 1], countedIn(release)]
        return {
          ...originOf(release),
          ...totalOf(results),
          values: costs.map((cost) => figureOf(release, results, cost, release.newest.machine)),
          step: before ? stepOf(before, release, costs) : null,
        }
      }),
      drift: earliest ? stepOf(earliest, latest, costs) : null,
    },
  ]
}

function stepOf(before: Release, after: Release, costs: Cost[]): Step {
  const pairs = joined(before, after)
  const rate = (result: Result): number => {
    const { passes = 0, runs = 1 } = trialsOf(result) ?? {}
    return passes / runs
  }
  const flipped = (sign: number): string[] =>
    pairs.flatMap(([first, second]) => (Math.sign(rate(second) - rate(first)) === sign ? first.name : []))
  const apart = whyApart(before, after, pairs.length)
  const timed = areTimedAlike(before, after)
  const untimed = !timed && pairs.length > 0 && costs.some(({ kind }) => kind === 'time')
  return {
    from: before.version,
    shared: pairs.length,
    whole: apart.length === 0,
    not_joined: [...apart, ...(untimed ? ['Times are of another machine, or of another way to start.'] : [])],
    broke: flipped(-1),
    mended: flipped(1),
    ratios: costs.map((cost) => {
      const isComparable = cost.exact || (pairs.length > 0 && (timed || !['time', 'memory'].includes(cost.kind)))
      return isComparable ? ratioOf(before, after, pairs, cost) : null
    }),
    tools: toolChanges(before.newest.arm, after.newest.arm),
  }
}

function ratioOf(before: Release, after: Release, pairs: Pair[], cost: Cost): number | null {
  const { machine } = after.newest
  const values = cost.runs
    ? pairs.map((pair) => pair.map((result) => valueOf(result, cost, machine)))
    : [[before, after].map((release) => figureOf(release, [], cost, machine))]
  const logs = values.flatMap(([first, second]) => (first && second ? Math.log(second / first) : []))
  return logs.length > 0 ? Math.exp(mean(logs)) : null
}

function joined(before: Release, after: Release): Pair[] {
  if (dialectChanged(before, after)) return []
  return [...after.results.values()].flatMap((second): Pair[] => {
    const first = before.results.get(second.name)
    return first?.key === second.key && trialsOf(first) && trialsOf(second) ? [[first, second]] : []
  })
}

function whyApart(before: Release, after: Release, shared: number): string[] {
  const [earlier, later] = [before, after].map(({ newest }) => newest.entry.harness.scoring_version)
  if (earlier !== later) return [`It was scored by version ${later} of the rules, and the other by ${earlier}.`]
  if (dialectChanged(before, after)) return ["Its dialect or wirebench's driver changed."]
  const apart = new Set([...before.results.keys(), ...after.results.keys()]).size - shared
  const noun = after.newest.arm.byTask ? 'task' : 'check'
  return apart > 0 ? [`Left out: ${plural(apart, noun)} that changed, or that only one was graded on.`] : []
}

function dialectChanged(before: Release, after: Release): boolean {
  return (before.newest.arm.dialect?.sha256 ?? null) !== (after.newest.arm.dialect?.sha256 ?? null)
}
