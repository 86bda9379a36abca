import { describe } from 'vitest'
import { blocks, isGated, test } from './test.ts'

describe.for(blocks)('$title', ({ cells }) => {
  test.for(cells)('$browser', async (cell, { expect, resultsOf }) => {
    const results = await resultsOf(cell)
    if (isGated(cell)) for (const result of results) expect.soft(result.failures, result.case).toEqual([])
  })
})
