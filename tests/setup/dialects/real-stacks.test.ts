// Every verb of every dialect against its real server. Tasks share one browser here, to keep the test short.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { html } from 'hono/html'
import { expect } from 'vitest'
import { attempt } from '../../../fixtures/playbook/attempt.ts'
import { startFixtureServer } from '../../../fixtures/server.ts'
import { loadTask } from '../../../fixtures/tasks/bank.ts'
import { answer } from '../../../fixtures/tasks/rules.ts'
import { defineTask, SITE } from '../../../fixtures/tasks/task.ts'
import { play } from '../../../setup/dialects/play.ts'
import { withScope } from '../../../setup/process/scope.ts'
import { sessionOf } from '../../../setup/dialects/session.ts'
import { matchDialect } from '../../../setup/dialects/table.ts'
import { installStack } from '../../../setup/stacks/install.ts'
import { selectStacks } from '../../../setup/config/stack-selection.ts'
import { withTap } from '../../../setup/stacks/tapped.ts'
import { grade } from '../../../specs/agentic/scoring/grade.ts'
import { FULL_CHROMIUM } from '../../support/quick-chromium.ts'
import { test } from '../../support/workspace.ts'
import { withOpenStack } from '../../../setup/dialects/open.ts'

const PAGE = html`<style>p{display:none}#menu:hover~p{display:block}</style><button id="menu">Menu</button>
<input aria-label="Word" onkeydown="if (event.key === 'Escape') setTimeout(() => (this.value += confirm('Sure?') ? 'yes' : 'no'), 1500)">
<p>Hovered</p>`

/** The verbs that no quick task of the bank uses. */
const otherVerbs = defineTask({
  id: 'other-verbs',
  set: 'test',
  shape: 'test',
  inputs: () => null,
  goal: () => '',
  world: () => ({
    rules: [answer({ text: 'Hovered xno' })],
    serve: (site) => site.app.get('/', (c) => c.html(PAGE)),
  }),
  async playbook(page) {
    await page.hover({ role: 'button', name: 'Menu' })
    const hovered = (await page.read()).match(/Hovered/)
    await page.type({ role: 'textbox' }, 'x')
    await attempt(page.press('Escape'))
    for (let tries = 0; tries < 50 && !(await attempt(page.answerDialog(false))); tries++) await sleep(100)
    return `${hovered} ${(await page.read()).get({ role: 'textbox' }).value}`
  },
})

const COMMON = [otherVerbs, 'drag-html5', 'combobox-suggestion', 'tab-needs-opener']
const CORE = ['quote-form-submit', 'catalogue-last-page']

test.for([
  ['playwright', ['long-page-middle', 'canvas-figure', 'upload-hidden-input', ...COMMON]],
  ['chrome-devtools', ['upload-hidden-input', 'virtual-list', ...COMMON]],
  ['every-tool', ['long-page-end', 'native-date-time', 'virtual-list', ...COMMON]],
  ['playwright@0.0.79', CORE],
  ['chrome-devtools@1.6.0', CORE],
])('%s passes its sample of tasks', async ([id, sample], { workspace }) => {
  workspace.config({ stacks: [{ id: 'every-tool', extends: 'agent-browser', args: ['--tools', 'all'] }] })
  // Chrome DevTools MCP loses dialogs on the headless shell.
  const settings = await workspace.settings({ ...(id === 'chrome-devtools' && FULL_CHROMIUM), AGENTIC_STACKS: id })
  const stack = await installStack(selectStacks(settings)[0], settings)
  const server = await startFixtureServer()

  async function playAll(client, scope) {
    for (const entry of sample) {
      const task = typeof entry === 'string' ? await loadTask(entry) : entry
      const [{ url, playbook, files = {} }, world, site] = [task.question(1), task.world(1, 1), server.mount(task.id)]
      world.serve(site)
      for (const [name, content] of Object.entries(files)) writeFileSync(join(scope.work, name), content)
      const script = { url: url.replace(SITE, server.origin), playbook, dialect: matchDialect(client.tools, settings) }
      const { reply, stop } = await play(script, sessionOf(client))
      const { outcome, detail } = grade(world.rules, {
        reply,
        events: site.events,
        stops: stop ? [stop] : [],
        check: null,
      })
      expect.soft(outcome, `${task.id}: ${detail}`).toBe('correct')
    }
  }
  await withScope((scope) =>
    withTap(stack, scope, (tap) =>
      withOpenStack({ connection: tap.connection, scope, signal: AbortSignal.timeout(110_000) }, ({ client }) =>
        playAll(client, scope),
      ),
    ),
  ).finally(server.close)
})
