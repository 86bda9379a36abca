import { testEachCell } from '../run/test-each-cell.ts'
import { engines } from './suite.ts'

await testEachCell(engines, {
  async annotate({ annotate }, results, evidence) {
    for (const { case: name, not_run, correct, runs, failures, events } of results) {
      const kind = failures.length > 0 ? 'error' : 'case'
      await annotate(`${name}: ${not_run ?? `${correct} of ${runs} correct`}. ${failures.join('. ')}`, kind)
      for (const { type, text } of events) await annotate(text, type)
    }
    await annotate(evidence.path, 'evidence')
  },
  assert({ expect }, results, { gate }) {
    // With a gate target, its rivals' failures are published and do not fail the run.
    const gated = results.filter(({ browser }) => (gate ?? browser) === browser)
    for (const result of gated) expect.soft(result.failures, result.case).toEqual([])
  },
})
