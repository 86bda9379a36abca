// Plays every task that needs no pack in every format of page. AGENTIC_TASKS narrows it, and WIREBENCH_SHARD splits it.
import { selectTasks } from '../../setup/config/task-selection.ts'
import { ownBlocks } from '../../setup/evidence/run-folder.ts'
import { loadSettings } from '../../specs/settings.ts'
import { FORMATS } from '../fixtures/formats/formats.ts'
import { playInFormat, startBrowserAndSite } from '../fixtures/formats/play-in-format.ts'
import { expectedOutcome } from '../fixtures/formats/unshown.ts'
import { Workspace } from '../support/user-folder.ts'

const { AGENTIC_TASKS, CHECK_OUTPUT, WIREBENCH_SHARD } = process.env
if (!CHECK_OUTPUT) await playAll()

async function playAll() {
  const workspace = new Workspace()
  const settings = await loadSettings({ AGENTIC_TASKS: AGENTIC_TASKS || 'all', WIREBENCH_SHARD }, workspace.dir)
  const local = (await selectTasks(settings)).tasks.filter(({ pack }) => !pack)
  const tasks = ownBlocks(local, settings.shard ?? null)
  workspace.remove()
  const started = await startBrowserAndSite()
  for (const format of Object.keys(FORMATS)) {
    let expected = 0
    for (const task of tasks) {
      const { outcome, detail } = await playInFormat(started, task, format)
      if (outcome === expectedOutcome(format, task.id)) expected++
      else console.error(`As ${format}, ${task.id} ended ${outcome}: ${detail}`)
    }
    console.log(`As ${format}, ${expected} of ${tasks.length} tasks ended as expected.`)
    if (expected < tasks.length) process.exitCode = 1
  }
  await started.close()
}
