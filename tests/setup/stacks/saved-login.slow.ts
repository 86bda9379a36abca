import { chmodSync } from 'node:fs'
import { chromium } from 'playwright'
import { expect } from 'vitest'
import { ensureChromium, QUIET_FLAGS } from '../../../setup/process/chromium.ts'
import { profileFor } from '../../../setup/stacks/saved-login.ts'
import { test } from '../../support/workspace.ts'

/** A Chromium that is gone as soon as it is asked to close. */
const hasty = (real) => `#!${process.execPath}
const stdio = ['ignore', 'ignore', 'ignore', 'pipe', 4]
const browser = require('node:child_process').spawn('${real}', process.argv.slice(2), { stdio })
new (require('node:net').Socket)({ fd: 3 }).on('data', (message) =>
  message.includes('"Browser.close"') ? process.kill(-process.pid, 'SIGKILL') : browser.stdio[3].write(message))`

test("a cell's profile holds the cookies, although Chromium ends without writing anything more", async ({
  workspace,
}) => {
  const executablePath = await ensureChromium(await workspace.settings())
  const cookie = { name: 'sid', value: 'heron', domain: '127.0.0.1' }
  const storageState = workspace.write('login.json', JSON.stringify({ cookies: [cookie] }))
  chmodSync(workspace.write('hasty', hasty(executablePath)), 0o755)
  const profile = await profileFor({ chromium: workspace.path('hasty'), dir: workspace.dir, storageState })

  const browser = await chromium.launchPersistentContext(profile, { executablePath, args: QUIET_FLAGS })
  const cookies = await browser.cookies().finally(() => browser.close())
  expect(cookies).toMatchObject([cookie])
})
