import { describe } from 'vitest'
import { blocks, takeTurn, test } from './test.ts'

describe.concurrent.for(blocks)('$task · run $run', (block) => {
  takeTurn(block)

  test.for(block.cells)('$title', { concurrent: false }, async (cell, { expect, evidenceOf }) => {
    const evidence = await evidenceOf(cell) // stored when resuming or replaying, measured otherwise
    expect(evidence).toHaveFinished()
    for (const rule of evidence.rules) expect.soft(evidence).toMeet(rule)
  })
})
