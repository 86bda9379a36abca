import { testEachCell } from '../specs/run/test-each-cell.ts'
import { bench } from './suite.ts'
import { showTables } from './tables.ts'

await testEachCell(bench, {
  async assert(context, { comparison, errors }) {
    if (comparison) await showTables(comparison, context.bench)
    context.expect(errors).toEqual([])
  },
})
