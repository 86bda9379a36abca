import type { View } from '../../fixtures/playbook/view.ts'
import { type Action, type Order, serveControls } from '../../fixtures/sites/fidelity/controls.ts'
import { Driver } from '../../setup/dialects/driver.ts'
import type { Verbs } from '../../setup/dialects/dialect.ts'
import type { Recorder } from './recorder.ts'

/** An effect may follow the stack's answer by this much, and still counts. */
const SETTLE_MS = 500

/** Looks at the page, acts on what the stack showed, and has the page say what changed. */
export function act(recorder: Recorder, action: Action): Promise<void> {
  const give = serveControls(recorder.site)
  const order = (name: Order, afterMs = 0): Promise<void> => {
    give(name, afterMs)
    return recorder.untilMarked(name)
  }
  return recorder.withVerbs(async (verbs) => {
    const obstacle = obstacleTo(action, recorder, verbs)
    if (obstacle) return recorder.decline('act', action.id, obstacle)
    const page = new Driver(verbs)
    await page.open(recorder.url)
    const view = await page.read()
    if (action.verb === 'click-stale') await order('replace')
    await recorder.step('act', action.id, () => perform(page, view, action))
    await order('report', SETTLE_MS)
  })
}

function obstacleTo({ verb }: Action, { learned, isAssisted }: Recorder, verbs: Verbs): string | undefined {
  if (!learned && !isAssisted) return undefined
  const way = verb === 'fill' ? (verbs.fill ?? verbs.fillByLabel) : (verb === 'submit' && verbs.submit) || verbs.click
  if (!way) return `the stack has no way to ${verb === 'fill' ? verb : 'click'}`
  const isOurs = learned?.address !== 'ref' && learned?.address !== 'index'
  return verb === 'click-stale' && isOurs ? 'the selectors are ours, so no reference of its own goes stale' : undefined
}

async function perform(page: Driver, view: View, { verb, control, value }: Action): Promise<void> {
  if (verb === 'fill') return page.fill({ [control]: value === 'true' || value })
  if (verb === 'submit') return page.submit(control)
  return page.click(view.get({ role: 'button', name: control }))
}
