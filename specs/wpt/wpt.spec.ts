import { inject, test } from 'vitest'
import { testEachCell } from '../run/test-each-cell.ts'
import { wpt } from './suite.ts'

if (inject('run')) {
  await testEachCell(wpt, {
    assert({ expect }, results) {
      for (const { test: name, passed, failures } of results)
        expect.soft(passed, [name, ...failures].join('\n')).not.toBe(false)
    },
  })
} else test('Web Platform Tests', ({ skip }) => skip('WIREBENCH_WPT_DIR is not set'))
