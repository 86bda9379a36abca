import { loadTask } from '../../../fixtures/tasks/bank.ts'
import { SITE, type Task } from '../../../fixtures/tasks/task.ts'
import { VIEWPORT } from '../../../setup/base/limits.ts'
import { closeQuietly } from '../../../setup/browsers/use.ts'
import { installPack } from '../../../setup/process/pack.ts'
import { LAUNCH_TIMEOUT_MS, type Workbench } from '../workbench.ts'

/** Tasks of the components pack, each of another library and another kind of widget. */
export const COMPONENTS = [
  'react-select-unsearchable',
  'mui-dialog-form',
  'flatpickr-date',
  'quill-replace',
  'tabulator-sort',
  'sortablejs-reorder',
]

/** What the site must accept. */
export function changesOf(task: Task, seed: number): unknown {
  return task.world(seed, 1).rules.flatMap((rule) => (rule.kind === 'accepted' ? rule.changes : []))
}

/** Each task's reference solution, in plain Playwright over CDP. */
export async function solveComponents(bench: Workbench): Promise<void> {
  const { cell, plan, server, settings } = bench.job
  const { chromium } = await import('playwright')
  const { url: address, headers } = await bench.serveCdp()
  for (const id of cell.cases) {
    const task = await loadTask(id)
    const [{ url, ...question }, world, site] = [task.question(plan.seed), task.world(plan.seed, 1), server.mount(id)]
    if (task.pack) await world.start?.(site, await installPack(task.pack, settings))
    world.serve?.(site)
    const connected = bench.inTime(chromium.connectOverCDP(address, { headers }), LAUNCH_TIMEOUT_MS)
    const opened = connected.then((browser) => bench.inTime(browser.newPage({ viewport: VIEWPORT }), LAUNCH_TIMEOUT_MS))
    await opened.catch(() => {})
    await bench.attempt({ case: id }, {}, async () => {
      const page = await opened
      page.setDefaultTimeout(bench.reactionMs)
      await page.goto(String(url).replace(SITE, server.origin), { timeout: plan.page_timeout_ms })
      await bench.inTime(Promise.resolve(question.reference?.(page, {})))
      return site.events.flatMap((event) =>
        event.kind === 'accepted' ? { name: event.name, fields: event.fields } : [],
      )
    })
    await connected.then(closeQuietly, () => {})
  }
}
