import { copyFileSync } from 'node:fs'
import { expect, onTestFinished } from 'vitest'
import { startOrderApp } from '../compatibility/order-app.ts'
import { test } from '../support/workspace.ts'
import { COMMAND, installPackage, KIOSK, RELEASED_CONFIG } from './installed-package.ts'

test('a config that was written for 0.1.0 runs, with its dialect, hooks, playbook and settings', async ({
  workspace: user,
}) => {
  const app = await startOrderApp()
  onTestFinished(() => app.close())
  await installPackage(user)
  const command = user.path(COMMAND)
  copyFileSync(RELEASED_CONFIG, user.path('wirebench.config.ts'))
  copyFileSync(KIOSK, user.path('server.mjs'))

  const { exitCode, all } = await user.run(command, ['agentic', '--strict'], { APP_URL: app.url })
  expect(exitCode, all).toBe(0)
  expect(app.visits).toEqual(['/lease', '/release', '/reset', '/lease', '/order', '/cancel', '/release', '/reason'])
  expect(user.json('output/agentic.json')).toMatchObject({
    harness: { run_config: { seed: 7, max_turns: 12 } },
    stacks: [{ id: 'leased', dialect: 'kiosk' }],
    tasks: [{ id: 'cancel-order', shape: 'checked' }],
    results: [{ run_details: [{ outcome: 'correct', tool_calls: { transport: 4 } }] }],
  })
  expect(await user.run(command, ['bench', '--dry-run'], { APP_URL: app.url })).toMatchObject({
    exitCode: 0,
    all: expect.stringContaining('1 browser and 1 stack; 3 iterations'),
  })
  expect(user.leftovers()).toEqual([])
})
