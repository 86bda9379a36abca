import { startAlike } from '../cold-start.ts'
import { type Match, titleOf } from './matching.ts'
import type { ComparedArm, Cost } from './side.ts'

export interface Narrowed extends Match {
  /** The tasks and checks that are left out, as wirebench's own side of them changed. */
  excluded: string[]
  notes: string[]
}

/** Leaves out of a match whatever differs for a reason that is not the stack's. */
export function likeForLike(
  match: Match,
  { sameSeed, oldScoring }: { sameSeed: boolean; oldScoring: boolean },
): Narrowed {
  const { suite, base, head } = match
  const arm = `${titleOf(base)} (${suite})`
  const shared = [...base.cases.keys()].filter((name) => head.cases.has(name))
  const isRival = base.names[0] !== head.names[0] && base.dialect?.id !== head.dialect?.id
  const dialectChanged = !isRival && differ(base.dialect?.sha256, head.dialect?.sha256)
  const hashes = base.steady && head.steady ? 'scripts' : 'tasks'
  const rewritten = shared.filter((name) => sameSeed && differ(base[hashes]?.get(name), head[hashes]?.get(name)))
  const excluded = dialectChanged ? shared : rewritten
  const isTimed = !base.start || !head.start || startAlike(base.start, head.start)

  const applies = ({ kind, scoring }: Cost): boolean =>
    (isTimed || kind !== 'time') && scoring !== (oldScoring ? 'later' : 'first')
  const isSpent = excluded.length > 0 && excluded.length === shared.length
  const kept = <Value>(values: Map<string, Value>): Map<string, Value> =>
    new Map([...values].filter(([name]) => !isSpent && !excluded.includes(name)))
  const narrow = (side: ComparedArm): ComparedArm => ({
    ...side,
    cases: kept(side.cases),
    costs: side.costs.filter(applies).map((cost) => (cost.exact ? cost : { ...cost, values: kept(cost.values) })),
  })

  const what = hashes === 'scripts' ? 'playbook, prompt, truth or site' : 'prompt, truth or site'
  const isUnhashed = [base, head].some((side) => [...(side[hashes]?.values() ?? [])].includes(null))
  const notes: [boolean, string][] = [
    [dialectChanged, `Not compared: ${arm}, as its dialect or wirebench's driver changed between the runs.`],
    [
      !dialectChanged && rewritten.length > 0,
      `Not compared for ${arm}, as their ${what} changed between the runs: ${rewritten.join(', ')}.`,
    ],
    [
      isUnhashed,
      `One ${suite} run has no hashes of its tasks and dialects, so it could not be checked that they are the same.`,
    ],
    [
      !isTimed,
      `Times are not compared for ${arm}, as the two sides do not start the same server and browser on the clock.`,
    ],
  ]
  return {
    suite,
    base: narrow(base),
    head: narrow(head),
    excluded,
    notes: notes.flatMap(([holds, note]) => (holds ? note : [])),
  }
}

function differ(one: string | null | undefined, other: string | null | undefined): boolean {
  return Boolean(one && other && one !== other)
}
