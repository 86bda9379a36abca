import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { agentic } from '../../../specs/agentic/suite.ts'
import { beginReplay } from '../../../specs/run/begin.ts'
import { scoreAll } from '../../../specs/run/score-all.ts'
import { ROOT, test } from '../../support/workspace.ts'

const outputDir = join(ROOT, 'tests/compatibility/data/format-1')
const contextWith = (tokenFile) =>
  beginReplay(agentic, { outputDir, run: 'latest', publishTo: null, tokenCache: 'write', tokenFile }, false)
const byCell = (outcomes) => outcomes.toSorted((a, b) => (a.cell < b.cell ? -1 : 1))

/** The suite, with something done before each cell that this thread scores. Helpers load the real one. */
async function beforeEachScore(first) {
  const { scorer } = await agentic.scorer()
  const score = async (...args) => {
    await first()
    return scorer.score(...args)
  }
  return { ...agentic, scorer: async () => ({ scorer: { ...scorer, score } }) }
}

test('threads give what one thread gives', async ({ workspace }) => {
  const alone = await scoreAll(agentic, contextWith(workspace.path('alone')), 0)
  const counts = workspace.path('shared')
  let own = 0
  const waitingForAHelper = await beforeEachScore(async () => {
    own++
    await expect.poll(() => existsSync(counts), { timeout: 100_000 }).toBe(true)
  })
  const shared = await scoreAll(waitingForAHelper, contextWith(counts), 1)
  expect(own).toBeLessThan(alone.length)
  expect(alone.filter(({ record }) => !record)).toEqual([])
  expect(byCell(shared)).toStrictEqual(byCell(alone))
})

test('a thread that fails ends the replay with its reason', async ({ workspace }) => {
  const stuck = await beforeEachScore(() => new Promise(() => {}))
  await expect(scoreAll(stuck, { ...contextWith(workspace.path('counts')), suite: 'none' }, 1)).rejects.toThrow(
    'A thread that scores cells failed: There is no suite "none"',
  )
})

test('the event loop turns between cells, so that Ctrl-C is heard', async ({ workspace }) => {
  const turned = []
  let hasTurned = true
  const watching = await beforeEachScore(() => {
    turned.push(hasTurned)
    hasTurned = false
    setImmediate(() => (hasTurned = true))
  })
  await scoreAll(watching, contextWith(workspace.path('counts')), 0)
  expect(new Set(turned)).toEqual(new Set([true]))
})
