import { testEachCell } from '../run/test-each-cell.ts'
import { annotateFindings } from './annotations.ts'
import { detection } from './suite.ts'

// A test is red when the detector gave no findings. Being taken for a bot is data.
await testEachCell(detection, {
  annotate: annotateFindings,
  assert: ({ expect }, { error }) => expect(error).toBeNull(),
})
