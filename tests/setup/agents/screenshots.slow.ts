import { expect } from 'vitest'
import { test } from '../../support/workspace.ts'
import { peakWith, SHOT_MEGABYTES } from './screenshots.ts'

test('memory grows with the screenshots of a cell, and not with their square', async ({ workspace }) => {
  const turns = 60
  const one = await peakWith(workspace, 1)
  workspace.remove('output')
  const many = await peakWith(workspace, turns)
  // Keeping every request would hold each screenshot 30 times on average.
  expect((many.megabytes - one.megabytes) / (turns * SHOT_MEGABYTES)).toBeLessThan(20)
})
