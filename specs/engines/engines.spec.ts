import { testEachCell } from '../run/test-each-cell.ts'
import { gated } from './scorer.ts'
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
  assert({ expect }, results, plan) {
    for (const result of gated(results, plan)) expect.soft(result.failures, result.case).toEqual([])
  },
})
