import { chmodSync } from 'node:fs'
import { expect, vi } from 'vitest'
import { findChromium } from '../../../setup/process/chromium.ts'
import { test } from '../../support/workspace.ts'

test('Chromium is CHROME_BIN, else the first usual command on PATH that is no snap', async ({
  workspace,
  onTestFinished,
}) => {
  const program = (name, text = '') => {
    chmodSync(workspace.write(name, `#!/bin/sh\n${text}`), 0o755)
    return workspace.path(name)
  }
  const find = (chromeBin) => findChromium({ chromeBin, cwd: workspace.dir })
  vi.stubEnv('PATH', workspace.path('bin'))
  onTestFinished(() => void vi.unstubAllEnvs())

  const chrome = program('bin/google-chrome')
  program('bin/chromium-browser', 'exec /snap/bin/chromium')
  expect(await find()).toBe(chrome)
  const chromium = program('bin/chromium')
  expect(await find()).toBe(chromium)
  expect(await find('google-chrome')).toBe(chrome)
  const own = program('own/browser')
  expect(await find('own/browser')).toBe(own)
  await expect(find('./gone')).rejects.toThrow('CHROME_BIN is "./gone", which is not a program')
})
