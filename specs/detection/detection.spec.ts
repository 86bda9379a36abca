import { describe } from 'vitest'
import { arms, detectors, test } from './test.ts'

// A test is red when the detector gave no findings. Being taken for a bot is data.

describe.for(arms)('$id', (arm) => {
  test.for(detectors)('%s', async (detector, { expect, resultOf }) => {
    expect((await resultOf(arm, detector)).error).toBeNull()
  })
})
