import sharp from 'sharp'
import { expect } from 'vitest'
import { profilesOf } from '../../../reporters/owl/profiles.ts'
import { sealCell } from '../../../setup/evidence/cell-folder.ts'
import { measureArm } from '../../../specs/detection/measure.ts'
import { scoreArm } from '../../../specs/detection/scoring/score.ts'
import { paperStack } from '../../support/stacks.ts'
import { test } from '../../support/workspace.ts'
import { startCreepjsStandIn } from './creepjs-stand-in.ts'

async function visit(workspace, [kind, source], path, env) {
  using creepjs = await startCreepjsStandIn()
  const settings = await workspace.settings(env)
  const arm = { id: source, kind, source, profile: null }
  const files = await measureArm(arm, creepjs.origin + path, settings, new AbortController().signal)
  const stored = sealCell(workspace.path('run'), source, files, '', settings.secrets)
  const result = scoreArm('creepjs', stored)
  const entry = profilesOf([{ ...arm, local: null, creepjs: result }]).linux[source]
  return { result, entry, picture: result.screenshot && (await sharp(stored.bytes(result.screenshot)).metadata()) }
}

test("a stack's own browser is read once the page has finished", async ({ workspace }) => {
  const { result, entry, picture } = await visit(workspace, ['stack', 'playwright'], '/')
  expect(result).toMatchObject({ error: null, stable: true })
  expect(entry).toMatchObject({ status: 'measured', headless: '100%', devices_count: '3' })
  expect(picture.height).toBeGreaterThan(2000)
})

test('a hash that differs at the second launch is named', async ({ workspace }) => {
  const { result } = await visit(workspace, ['browser', 'puppeteer'], '/noisy')
  expect(result).toMatchObject({ stable: false, changed: ['canvas_hash'] })
})

test.for([
  ['/stuck', '0.5', 'CreepJS did not finish within 0.5 s (WIREBENCH_PROBE_TIMEOUT)'],
  ['/changed', '60', `CreepJS's page no longer parses: it has no "headless" rating`],
])('%s is an error with its screenshot, and no row of unknowns', async ([path, timeout, error], { workspace }) => {
  const { entry, picture } = await visit(workspace, ['browser', 'playwright'], path, {
    WIREBENCH_PROBE_TIMEOUT: timeout,
  })
  expect(entry).toEqual({ status: 'error', error, screenshot: 'screenshot.webp' })
  expect(picture).toMatchObject({ format: 'webp', width: 1920 })
})

test('a stack that cannot run a script is listed with that reason, which is no error', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack()] })
  const { result } = await visit(workspace, ['stack', 'paper'], '/')
  expect(result).toMatchObject({ findings: null, error: null, reason: expect.stringContaining('browser_evaluate') })
})
