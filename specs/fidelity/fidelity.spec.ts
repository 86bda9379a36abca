import { testEachCell } from '../run/test-each-cell.ts'
import { annotateExercise } from './annotations.ts'
import { fidelity } from './suite.ts'

// A test is red when its cell could not be carried out. What it finds is data, however bad for the stack.
await testEachCell(fidelity, {
  annotate: annotateExercise,
  assert: ({ expect }, { error }) => expect(error).toBeNull(),
})
