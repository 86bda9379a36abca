import { isDeepStrictEqual } from 'node:util'
import { unknownChoice } from '../../setup/base/usage-error.ts'
import type { ComparedArm, Side } from './side.ts'

export type Pair = [base: string, head: string]

export interface Match {
  suite: string
  base: ComparedArm
  head: ComparedArm
}

/**
 * Finds each arm of BASE in HEAD, under its own name unless a pair gives it another. With `pairsOnly`, an arm that no
 * pair names is left alone.
 */
export function matchArms(
  base: Map<string, Side>,
  head: Map<string, Side>,
  pairs: Pair[],
  pairsOnly: boolean,
): { matches: Match[]; missing: string[]; unmatched: string[] } {
  const [before, after] = [armsIn(base), armsIn(head)]
  const known = [...new Set(before.flatMap(({ arm }) => arm.names))]
  const unknown = pairs.find(([name]) => !known.includes(name))
  if (unknown) throw unknownChoice('--pair, for BASE,', unknown[0], known)

  const matches: Match[] = []
  const missing: string[] = []
  for (const { suite, arm } of before) {
    const renamed = pairs
      .filter(([from, to]) => arm.names.includes(from) && !isForOtherKind(to, arm, after))
      .map(([from, to]) => arm.names.with(arm.names.indexOf(from), to))
    for (const names of renamed.length > 0 || pairsOnly ? renamed : [arm.names]) {
      const found = after.find(
        (other) => other.suite === suite && other.arm.kind === arm.kind && isDeepStrictEqual(other.arm.names, names),
      )
      if (found) matches.push({ suite, base: arm, head: found.arm })
      else missing.push(describe(suite, { ...arm, names }))
    }
  }
  const left = pairsOnly ? [] : after.filter(({ arm }) => !matches.some((match) => match.head === arm))
  return { matches, missing, unmatched: left.map(({ suite, arm }) => describe(suite, arm)) }
}

export function titleOf({ names }: ComparedArm): string {
  return names.join(' · ')
}

function describe(suite: string, arm: ComparedArm): string {
  return `the ${arm.kind} ${titleOf(arm)} (${suite})`
}

function armsIn(sides: Map<string, Side>): { suite: string; arm: ComparedArm }[] {
  return [...sides].flatMap(([suite, { arms }]) => arms.map((arm) => ({ suite, arm })))
}

/** A stack and a browser may share a name, as playwright does, and a pair of stacks leaves the browser alone. */
function isForOtherKind(name: string, { kind }: ComparedArm, arms: { arm: ComparedArm }[]): boolean {
  const named = arms.filter(({ arm }) => arm.names.includes(name))
  return named.length > 0 && named.every(({ arm }) => arm.kind !== kind)
}
