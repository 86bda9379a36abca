import { once } from 'node:events'
import { QUIET_FLAGS } from '../../setup/process/chromium.ts'
import { hasSandbox, machineFlags } from '../../setup/process/sandbox.ts'
import { withScope } from '../../setup/process/scope.ts'
import type { Finding } from './finding.ts'

const TIMEOUT_MS = 30_000
const NO_SANDBOX = /No usable sandbox|SUID sandbox helper|Failed to move to new namespace/

/** `--version` works where Chromium can have no sandbox, so only a real start shows it. Other failures show in the stacks. */
export async function* examineSandbox(chromium: string): AsyncGenerator<Finding> {
  if (!hasSandbox()) return
  const stderr = await withScope(async (scope) => {
    const flags = ['--headless', ...QUIET_FLAGS, ...machineFlags(), `--user-data-dir=${scope.folder('profile')}`]
    const child = scope.spawn(chromium, [...flags, '--dump-dom', 'about:blank'], {
      stdio: ['ignore', 'ignore', 'pipe'],
    })
    let said = ''
    child.stderr?.on('data', (chunk: Buffer) => (said += chunk.toString()))
    await once(child, 'close', { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {})
    return said
  })
  if (!NO_SANDBOX.test(stderr)) return
  yield {
    status: 'failed',
    subject: 'Sandbox',
    text: `this system allows ${chromium} no sandbox, as Ubuntu 23.10 and later do with a downloaded Chromium`,
    fix: "Install Google Chrome's .deb and set CHROME_BIN to it. Or, if you trust every page that will be opened, set WIREBENCH_NO_SANDBOX=1",
  }
}
