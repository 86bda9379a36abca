import { globSync } from 'node:fs'
import { expect } from 'vitest'
import { selectBrowsers } from '../../../setup/config/browser-selection.ts'
import { warmProfile } from '../../../setup/browsers/firefox-cache.ts'
import { withBrowser } from '../../../setup/browsers/use.ts'
import { findOnPath } from '../../../setup/process/chromium.ts'
import { withScope } from '../../../setup/process/scope.ts'
import { test } from '../../support/workspace.ts'

test('an untimed Firefox starts from its compiled scripts, and from nothing else of an earlier profile', async ({
  workspace,
  skip,
}) => {
  skip(!findOnPath('firefox-esr'), 'firefox-esr is not installed')
  const firefox = await selectBrowsers(await workspace.settings(), ['firefox'])[0].install()
  const sum = await withBrowser(firefox, { untimed: true, signal: AbortSignal.timeout(120_000) }, async (running) =>
    (await running.newPage()).evaluate('1 + 1'),
  )
  expect(sum).toBe(2)

  await withScope(async (scope) => {
    const profile = await warmProfile(firefox.executable, scope, () => expect.unreachable('It was compiled again'))
    expect(globSync('*', { cwd: profile }).sort()).toEqual(['compatibility.ini', 'startupCache'])
    expect(globSync('startupCache/scriptCache*', { cwd: profile })).not.toEqual([])
  })
})
