import type { StoreSize } from '../../reporters/bench/schema.ts'
import { usageOf } from '../../setup/evidence/timeline.ts'
import type { Samples } from '../evidence.ts'
import type { CellOf } from '../plan-schema.ts'
import { statsOf } from './comparison.ts'

type Answer = Samples<'store'>['answers'][number]

export function scoreStore({ tenants, facts }: CellOf<'store'>, samples: Samples<'store'>): StoreSize {
  const { answers, load_ms, timeline } = samples
  const isLeak = ({ found, tenant }: Answer): boolean => found.some((point) => point.tenant !== tenant)
  const isRight = (answer: Answer): boolean =>
    !isLeak(answer) && answer.found[0]?.id === answer.id && (answer.kind === 'search' || answer.found.length === 1)
  const timesOf = (kind: Answer['kind']): number[] =>
    answers.filter((answer) => answer.kind === kind && isRight(answer)).map(({ ms }) => ms)
  const [right, leaks] = [answers.filter(isRight).length, answers.filter(isLeak).length]
  const missed = answers.length - right - leaks
  return {
    tenants,
    facts,
    errors: [
      ...samples.errors,
      ...(leaks > 0 ? [`${leaks} of ${answers.length} answers held another tenant's fact`] : []),
      ...(missed > 0 ? [`${missed} of ${answers.length} answers did not give the fact that was asked for`] : []),
    ],
    load_ms,
    answers: answers.length,
    right,
    leaks,
    search: statsOf(timesOf('search')),
    lookup: statsOf(timesOf('lookup')),
    usage: timeline && answers.length > 0 ? usageOf(timeline) : null,
  }
}
