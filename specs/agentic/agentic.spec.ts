import { testEachCell } from '../run/test-each-cell.ts'
import { annotateCell } from './annotations.ts'
import './matchers.ts'
import { agentic } from './suite.ts'

await testEachCell(agentic, {
  annotate: annotateCell,
  time: ({ duration_ms }) => duration_ms,
  assert({ expect }, result) {
    expect(result).toHaveFinished()
    for (const rule of result.rules) expect.soft(rule).toHold()
  },
})
