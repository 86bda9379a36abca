import { chmodSync } from 'node:fs'
import { expect, onTestFinished, vi } from 'vitest'
import { examineSandbox } from '../../../cli/doctor/sandbox.ts'
import { sharedLaunchOptions } from '../../../setup/browsers/binary.ts'
import { selectStacks } from '../../../setup/config/stack-selection.ts'
import { ensureChromium } from '../../../setup/process/chromium.ts'
import { switchSandboxOff } from '../../../setup/process/sandbox.ts'
import { test } from '../../support/workspace.ts'

function beOrdinaryUser() {
  const uid = vi.spyOn(process, 'getuid').mockReturnValue(1000)
  onTestFinished(() => {
    uid.mockRestore()
    switchSandboxOff(false)
  })
}

/** Who is given a flag, of the built-in stacks that start Chromium and of the browsers. */
async function given(flag, workspace, env = {}) {
  workspace.write('chromedriver', '')
  const chromium = workspace.path('chromium')
  const AGENTIC_STACKS = 'playwright,chrome-devtools,agent-browser,puppeteer,selenium'
  const launches = {}
  for (const stack of selectStacks(await workspace.settings({ AGENTIC_STACKS, ...env })))
    launches[stack.id] = await stack.launch({ bin: 'it', chromium, dir: workspace.dir })
  launches.browsers = sharedLaunchOptions({ kind: 'chromium', path: chromium, args: [] }, { env: () => ({}) }, {})
  return Object.keys(launches).filter((id) => JSON.stringify(launches[id]).includes(flag))
}

const ALL = ['playwright', 'chrome-devtools', 'agent-browser', 'puppeteer', 'selenium', 'browsers']

test('an ordinary user keeps the sandbox everywhere, or switches it off everywhere', async ({ workspace }) => {
  beOrdinaryUser()
  expect(await given('--no-sandbox', workspace)).toEqual([])
  expect(await given('--no-sandbox', workspace, { WIREBENCH_NO_SANDBOX: '1' })).toEqual(ALL)
})

test('on macOS the keychain is mocked, which Playwright does by itself', async ({ workspace }) => {
  expect(await given('--use-mock-keychain', workspace)).toEqual(process.platform === 'darwin' ? ALL.slice(1) : [])
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin')
  onTestFinished(() => platform.mockRestore())
  expect(await given('--use-mock-keychain', workspace)).toEqual(ALL.slice(1))
})

test.runIf(process.platform === 'linux')('doctor names the fix when Chromium has no sandbox', async ({ workspace }) => {
  const real = await ensureChromium(await workspace.settings())
  // With both of its sandboxes out of use, the real program fails as it does on Ubuntu. Root would fail sooner.
  const asUser = process.getuid() === 0 ? 'unshare --user --map-user=1000 --map-group=1000' : ''
  const chromium = workspace.write(
    'chromium',
    `#!/bin/sh\nexec ${asUser} '${real}' --disable-namespace-sandbox --disable-setuid-sandbox "$@"`,
  )
  chmodSync(chromium, 0o755)
  beOrdinaryUser()
  expect(await Array.fromAsync(examineSandbox(chromium))).toMatchObject([
    { status: 'failed', fix: expect.stringContaining('WIREBENCH_NO_SANDBOX=1') },
  ])
  switchSandboxOff(true)
  expect(await Array.fromAsync(examineSandbox(chromium))).toEqual([])
})
