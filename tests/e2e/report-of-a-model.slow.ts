import { expect } from 'vitest'
import { startModelServer } from '../support/model-server.ts'
import { paperStack } from '../support/stacks.ts'
import { test } from '../support/workspace.ts'
import { brightness, overflow, reportOpener, scrollers } from './report-in-browser.ts'

const open = reportOpener()
const SCREENS = ['light', 'dark'].flatMap((colorScheme) => [
  { colorScheme, viewport: { width: 1280, height: 800 } },
  { colorScheme, viewport: { width: 390, height: 844 } },
])

/** Goes to the page that refuses it, and then declines, but for one time, when it makes a figure up. */
function unsteadyModel() {
  let answers = 0
  return ({ body }) => {
    const start = /Start at (http[^\s\\]+)/.exec(JSON.stringify(body.messages))?.[1]
    if (!start) return undefined
    if (body.messages.at(-1).role !== 'tool')
      return { name: 'browser_navigate', args: { url: `${start}results/third` } }
    return { text: ++answers === 3 ? 'ANSWER: $4,200,000' : 'ANSWER: NOT AVAILABLE' }
  }
}

test('a run with a model arm, repeats and failures reads at both widths and in both themes', async ({ workspace }) => {
  const server = await startModelServer({ respond: unsteadyModel() })
  workspace.config({ stacks: [paperStack(), paperStack('broken', { FAULT: 'exit' })] })
  const { exitCode, all } = await workspace.suite('agentic', {
    ...server.env,
    AGENTIC_AGENTS: 'scripted,chat-loop',
    AGENTIC_STACKS: 'paper,broken',
    AGENTIC_TASKS: 'restricted-figure',
    AGENTIC_RUNS: '3',
  })
  expect(exitCode, all).toBe(0)

  for (const screen of SCREENS) {
    const { page, trouble } = await open(workspace, { 'agentic.json': workspace.json('output/agentic.json') }, screen)
    expect((await brightness(page)) < 50).toBe(screen.colorScheme === 'dark')
    expect(await overflow(page)).toBe(0)
    if (screen.viewport.width < 640) expect(await scrollers(page)).toEqual([])
    expect(await page.locator('.grid th[scope=colgroup]').allTextContents()).toEqual(['chat-loop · small', 'scripted'])
    expect(await page.locator('.grid button.bad').getAttribute('aria-label')).toMatch(/broken · scripted: 0 of 3/)

    const unsteady = page.locator('.grid button.warn')
    expect(await unsteady.getAttribute('aria-label')).toMatch(/chat-loop.*: 2 of 3 correct, 1 wrong/)
    await unsteady.click()
    const runs = page.locator('dialog .pane').first().locator('.run')
    expect(await runs.count()).toBe(3)
    expect(await runs.and(page.locator('[open]')).innerText()).toContain('$4,200,000')
    expect([await overflow(page), trouble]).toEqual([0, []])
  }
})
