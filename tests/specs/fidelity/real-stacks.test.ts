import { expect } from 'vitest'
import { countTokens } from '../../../setup/evidence/tokens.ts'
import { sealCell } from '../../../setup/evidence/cell-folder.ts'
import { measureExercise } from '../../../specs/fidelity/measure.ts'
import { plan } from '../../../specs/fidelity/plan.ts'
import { exercisesOf } from '../../../specs/fidelity/exercises.ts'
import { scoreExercise } from '../../../specs/fidelity/scoring/score.ts'
import { paperStack } from '../../support/stacks.ts'
import { test } from '../../support/workspace.ts'

async function probe(workspace, stack, id, env) {
  const settings = await workspace.settings(env)
  const wanted = exercisesOf(settings.seed).find((candidate) => candidate.id === id)
  const files = await measureExercise(stack, wanted, settings, new AbortController().signal)
  return scoreExercise(wanted, sealCell(workspace.path('run'), id, files, '', settings.secrets), {
    countTokens,
    limits: {},
  })
}

test('a probe of which the tap could not read a message is no finding', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack('torn', { FAULT: 'torn-message' })] })
  await expect(probe(workspace, 'torn', 'article')).rejects.toThrow('the tap could not read a message')
})

test('Playwright MCP keeps clients, contexts and restarts apart', async ({ workspace }) => {
  const apart = { leaked: false, cookie: false, local_storage: false, reason: null }
  expect((await probe(workspace, 'playwright', 'isolation')).isolation).toMatchObject({
    client: apart,
    context: apart,
    restart: apart,
  })
})

test('Chrome DevTools MCP calls a click that hit the cover a success', async ({ workspace }) => {
  expect((await probe(workspace, 'chrome-devtools', 'click-covered')).action).toMatchObject({
    claimed: 'success',
    effect: 'elsewhere',
    false_claim: true,
    changes: { Advertisement: 'clicks: 1' },
  })
})

test('a stack that hangs is an error of that probe, and not a finding', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack('paper', { FAULT: 'hang' })] })
  expect(await probe(workspace, 'paper', 'article', { WIREBENCH_PROBE_TIMEOUT: '2' })).toEqual({
    error: 'it did not finish within 2 s (WIREBENCH_PROBE_TIMEOUT)',
    evidence: expect.any(String),
  })
})

test('a stack that cannot be probed is listed with the reason', async ({ workspace }) => {
  const { command, args } = paperStack()
  const editing = new URL('../../support/editing-stack.ts', import.meta.url).pathname
  const env = { FIND: 'browser_snapshot', REPLACE: 'look' }
  workspace.config({ stacks: [{ id: 'foreign', command, args: [editing, command, ...args], env }] })
  const { details, blocks } = await plan(await workspace.settings({ AGENTIC_STACKS: 'foreign,owl' }))
  expect(details.stacks).toMatchObject([
    { id: 'foreign', skipped: true, reason: expect.stringContaining('no dialect matches') },
    { id: 'owl', skipped: true, reason: 'OWL_BROWSER_URL is not set' },
  ])
  expect(blocks).toEqual([])
})
