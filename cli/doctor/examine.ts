import { candidatesOf, installAgents, selectPlayers } from '../../setup/config/agent-selection.ts'
import { notesOnUnseen } from '../../reporters/agentic/unseen.ts'
import { browserVersion, ensureChromium } from '../../setup/process/chromium.ts'
import { probeBrowser } from '../../setup/browsers/probe.ts'
import { selectBrowsers } from '../../setup/config/browser-selection.ts'
import type { Settings } from '../../setup/config/load.ts'
import { selectTasks } from '../../setup/config/task-selection.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import { selectStacks } from '../../setup/config/stack-selection.ts'
import type { Finding } from './finding.ts'
import { examineSandbox } from './sandbox.ts'
import { refuseUnpassable } from '../../specs/agentic/passable.ts'
import { examineStacks } from './stacks.ts'

/** Checks all that a run with these settings needs. Bad settings throw at once, and no other failure ends the checks. */
export async function* examine(settings: Settings): AsyncGenerator<Finding> {
  const needsStack = (await candidatesOf(settings)).some(({ own }) => !own?.browser)
  const stacks = selectStacks(settings).filter(({ configured }) => needsStack || configured)
  const browsers = selectBrowsers(settings, [])
  const { tasks } = await selectTasks(settings)
  await refuseUnpassable(tasks, settings.seed)
  yield { status: 'ok', subject: 'Tasks', text: `${tasks.length} selected` }

  const chromium = await attempt('Chromium', async () => {
    const path = await ensureChromium(settings)
    const version = await browserVersion(path)
    if (!version) throw new Error(`${path} does not start. Install what it lacks, or set CHROME_BIN to one that does.`)
    return `${version} at ${path}`
  })
  yield chromium
  if (chromium.status === 'ok') {
    yield* examineSandbox(await ensureChromium(settings))
    try {
      yield* examineStacks(stacks, settings)
    } catch (error) {
      yield { status: 'failed', subject: 'Stacks', text: messageOf(error) }
    }
    for (const definition of browsers) {
      yield await attempt(`Browser ${definition.id}`, async () => {
        const { version, reason } = await probeBrowser(definition, settings)
        if (reason !== null) throw new Error(`${reason}. Put that right, or leave it out with --browsers.`)
        return `version ${version ?? 'unknown'}, opens a page`
      })
    }
  }

  yield await attempt('Agents', async () =>
    (await installAgents(settings)).map(({ id, version }) => `${id} ${version}`).join(', '),
  )
  const notes: string[] = []
  const unseen: string[] = []
  yield await attempt('Model endpoint', async () => {
    const lineup = await selectPlayers(settings)
    notes.push(...lineup.aboutServer)
    unseen.push(...notesOnUnseen(lineup.players))
    const served = lineup.players.filter(({ scripted, model }) => !scripted && model !== null)
    const byModel = Array.from(
      Map.groupBy(served, ({ model }) => model),
      ([model, players]) => `${model} to ${players.map(({ agent }) => agent).join(', ')}`,
    )
    return served.length > 0 ? `serves ${byModel.join('; ')}` : 'none is needed'
  })
  for (const text of notes) yield { status: 'note', subject: 'Model endpoint', text }
  for (const text of unseen) yield { status: 'note', subject: 'Agents', text }
}

/** The errors of these checks name their own fix. */
async function attempt(subject: string, check: () => Promise<string>): Promise<Finding> {
  try {
    return { status: 'ok', subject, text: await check() }
  } catch (error) {
    return { status: 'failed', subject, text: messageOf(error) }
  }
}
