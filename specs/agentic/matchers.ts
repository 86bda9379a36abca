import { expect } from 'vitest'
import type { RuleResult, RunDetail } from '../../reporters/agentic/record.ts'

declare module 'vitest' {
  interface Matchers<R extends void | Promise<void>, T> {
    /** The agent came to an answer that can be graded. */
    toHaveFinished(): R
    toHold(): R
  }
}

// These only read the grader's result, so a red test and a failed run cannot disagree.
expect.extend({
  toHaveFinished: ({ outcome, outcome_reason: reason, outcome_detail: detail }: RunDetail) => ({
    pass: outcome === 'correct' || outcome === 'wrong' || reason === 'declined',
    message: () => `${outcome} (${reason}): ${detail}`,
  }),
  toHold: ({ rule, held, expected, got }: RuleResult) => ({
    pass: held,
    message: () => `expected that ${rule}`,
    expected,
    actual: got,
  }),
})
