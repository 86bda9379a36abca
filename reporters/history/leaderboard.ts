import type { Cost } from '../compare/side.ts'
import { directionsOf, type Paired } from '../statistics/paired.ts'
import { clusteredInterval } from '../statistics/rates.ts'
import {
  areTimedAlike,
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
import type { Board, Row, View } from './schema.ts'

/** The tasks that wirebench loses are the hard ones, so past this share of them the rest would flatter a stack. */
const MOST_UNGRADED = 0.1

/** A stack's latest release, with only the results that join the others'. */
interface Entrant {
  stack: string
  release: Release
  results: Map<string, Result>
  /** Null if its times cannot stand beside the others'. */
  machine: string | null
}

/** One board for each agent and model, the scripted ones first. */
export function leaderboardsOf(all: Series[]): Board[] {
  const byPlayer = Map.groupBy(all, ({ suite, player }) => JSON.stringify([suite, player]))
  return [...byPlayer.values()]
    .flatMap((series) => {
      const latest = series.flatMap(({ name, releases }) => {
        const release = releases.at(-1)
        return release?.newest.arm.byTask ? { stack: name, release } : []
      })
      return latest.length > 0 ? boardOf(series[0]?.player.join(' · ') ?? '', latest) : []
    })
    .sort((a, b) => Number(b.scripted) - Number(a.scripted) || b.stacks.length - a.stacks.length)
}

function boardOf(player: string, latest: Pick<Entrant, 'stack' | 'release'>[]): Board {
  const releases = latest.map(({ release }) => release)
  const tasks = referenceTasks(releases)
  const timed = mostTimedAlike(releases)
  const entrants = latest.map(({ stack, release }) => ({
    stack,
    release,
    results: new Map([...release.results].filter(([name, { key }]) => tasks.get(name)?.key === key)),
    machine: timed.includes(release) ? release.newest.machine : null,
  }))
  const costs = [...new Map(releases.flatMap(leadCosts).map((cost) => [cost.name, cost])).values()]
  const viewOf = (filter: Pick<View, 'set' | 'ability' | 'shared'>, names: string[]): View[] =>
    names.length > 0 ? [{ ...filter, tasks: names.length, rows: rowsOf(entrants, names, costs) }] : []

  const labelled = [...tasks.values()].map(({ name, reading }) => ({ name, ...reading.arm.labels?.get(name) }))
  const sets = [null, ...new Set(labelled.flatMap(({ set }) => set ?? []))]
  const abilities = [null, ...new Set(labelled.flatMap((task) => task.abilities ?? []).sort())]
  const views = sets.flatMap((set) =>
    abilities.flatMap((ability) => {
      const own = labelled.filter((task) => (set ?? task.set) === task.set)
      const names = own.flatMap((task) => (ability === null || task.abilities?.includes(ability) ? task.name : []))
      const shared = names.filter((name) => entrants.every(({ results }) => results.has(name)))
      return [
        ...viewOf({ set, ability, shared: false }, names),
        ...(set === null && shared.length < names.length ? viewOf({ set, ability, shared: true }, shared) : []),
      ]
    }),
  )
  // One stack that ran more than the rest, or less, must not leave the opening view nearly empty.
  const worth = ({ tasks: size, rows }: View): number => size * rows.filter(({ rank }) => rank !== null).length ** 2
  const [opening] = views.filter(({ ability }) => ability === null).sort((a, b) => worth(b) - worth(a))
  return {
    player,
    scripted: releases.every(({ newest }) => newest.arm.steady),
    measures: costs.map(measureOf),
    stacks: entrants.map(({ stack, release, machine }) => ({ stack, ...originOf(release), timed: machine !== null })),
    views: [...(opening ? [opening] : []), ...views.filter((view) => view !== opening)],
  }
}

/** Each task as most stacks met it, or as it was met last. So one run with another seed displaces nobody. */
function referenceTasks(releases: Release[]): Map<string, Result> {
  const began = ({ reading }: Result): string => reading.entry.harness.started_at
  const results = releases
    .flatMap((release) => [...release.results.values()])
    .filter(({ name, reading }) => reading.arm.labels?.has(name))
  const tasks = [...Map.groupBy(results, ({ name }) => name).values()].flatMap((own) => {
    const newestFirst = own.toSorted((a, b) => began(b).localeCompare(began(a)))
    const [commonest] = [...Map.groupBy(newestFirst, ({ key }) => key).values()].sort((a, b) => b.length - a.length)
    return commonest?.[0] ?? []
  })
  return new Map(tasks.map((task) => [task.name, task]))
}

function mostTimedAlike(releases: Release[]): Release[] {
  const groups = releases.map((release) => releases.filter((other) => areTimedAlike(release, other)))
  return groups.sort((a, b) => b.length - a.length)[0] ?? []
}

function rowsOf(entrants: Entrant[], names: string[], costs: Cost[]): Row[] {
  const resultsOf = ({ results }: Entrant): Result[] => names.flatMap((name) => results.get(name) ?? [])
  const ranked = entrants.filter(
    (entrant) => resultsOf(entrant).length === names.length && totalOf(resultsOf(entrant)).runs > 0,
  )
  const figure = (entrant: Entrant, cost: Cost): number | null =>
    figureOf(entrant.release, resultsOf(entrant), cost, entrant.machine)
  const families = names.map((name) =>
    ranked
      .map(({ results }) => results.get(name))
      .map(familyIn)
      .find(Boolean),
  )

  // Failures are ranked, so that less is better in every column.
  const judged = ranked.filter(
    (entrant) => resultsOf(entrant).filter((result) => !trialsOf(result)).length <= MOST_UNGRADED * names.length,
  )
  const byFailures = ranksOf(judged, 'difference', families, (entrant) =>
    resultsOf(entrant)
      .map(trialsOf)
      .map((trials) => trials && 1 - trials.passes / trials.runs),
  )
  const byCost = costs.map((cost) => {
    const figures = new Map(ranked.map((entrant) => [entrant, figure(entrant, cost)]))
    const able = ranked.filter((entrant) => figures.get(entrant) !== null)
    if (cost.runs)
      return ranksOf(able, 'ratio', families, (entrant) =>
        resultsOf(entrant).map((result) => valueOf(result, cost, entrant.machine)),
      )
    const below = (entrant: Entrant): number =>
      able.filter((other) => (figures.get(other) ?? 0) < (figures.get(entrant) ?? 0)).length
    return new Map(able.map((entrant) => [entrant, below(entrant) + 1]))
  })

  const rows = entrants.map((entrant) => {
    const results = resultsOf(entrant)
    const graded = results.flatMap((result) => trialsOf(result) ?? [])
    return {
      stack: entrant.stack,
      tasks: results.length,
      ungraded: results.length - graded.length,
      ...totalOf(results),
      interval: clusteredInterval(graded).interval,
      rank: byFailures.get(entrant) ?? null,
      costs: costs.map((cost, index) => ({ value: figure(entrant, cost), rank: byCost[index]?.get(entrant) ?? null })),
    }
  })
  const rate = ({ passes, runs, ungraded }: Row): number => (runs > 0 ? passes / (runs + ungraded) : -1)
  const last = entrants.length + 1
  return rows.sort((a, b) => (a.rank ?? last) - (b.rank ?? last) || rate(b) - rate(a) || a.stack.localeCompare(b.stack))
}

function familyIn(result: Result | undefined): string | undefined {
  return result && trialsOf(result)?.family
}

/** 1, plus the rivals that the paired test finds lower, over the tasks on which both have a value. */
function ranksOf(
  entrants: Entrant[],
  scale: Paired['scale'],
  families: (string | undefined)[],
  valuesOf: (entrant: Entrant) => (number | undefined)[],
): Map<Entrant, number> {
  const columns = entrants.map((entrant) => ({ entrant, values: valuesOf(entrant) }))
  const duels = columns.flatMap((one, index) =>
    columns.slice(index + 1).map((other) => ({
      one: one.entrant,
      other: other.entrant,
      scale,
      pairs: families.flatMap((family, task): Paired['pairs'] => {
        const [before, after] = [one.values[task], other.values[task]]
        return before === undefined || after === undefined ? [] : [[before, after, family]]
      }),
    })),
  )
  const directions = directionsOf(duels)
  const losers = duels.map(
    ({ one, other }, index) => ({ higher: other, lower: one, same: null })[directions[index] ?? 'same'],
  )
  return new Map(entrants.map((entrant) => [entrant, 1 + losers.filter((loser) => loser === entrant).length]))
}
