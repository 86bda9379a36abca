// Proves each task of a pack solvable: its reference solution must be graded correct on three seeds.
// AGENTIC_TASKS narrows it, WIREBENCH_SHARD splits it, and SEEDS picks other seeds, such as 4,5.
import { messageOf } from '../../setup/base/usage-error.ts'
import { selectPackTasks } from '../../setup/config/task-selection.ts'
import { ownBlocks } from '../../setup/evidence/run-folder.ts'
import { loadSettings } from '../../specs/settings.ts'
import { startBrowserAndSite } from '../fixtures/formats/play-in-format.ts'
import { solve } from '../fixtures/packs/solve.ts'

const { AGENTIC_TASKS, CHECK_OUTPUT, SEEDS, WIREBENCH_CACHE_DIR, WIREBENCH_SHARD, XDG_CACHE_HOME } = process.env
if (!CHECK_OUTPUT) await proveAll((SEEDS || '1,2,3').split(',').map(Number))

async function proveAll(seeds) {
  const env = { AGENTIC_TASKS: AGENTIC_TASKS || 'everything', WIREBENCH_CACHE_DIR, WIREBENCH_SHARD, XDG_CACHE_HOME }
  const settings = await loadSettings(env, import.meta.dirname)
  const tasks = ownBlocks(await selectPackTasks(settings), settings.shard ?? null)
  const started = await startBrowserAndSite()
  const failed = new Set()
  for (const task of tasks) {
    for (const seed of seeds) {
      const { outcome, detail } = await solve(started, settings, task, seed).catch((error) => ({
        outcome: 'with an error',
        detail: messageOf(error),
      }))
      if (outcome === 'correct') continue
      console.error(`With seed ${seed}, the reference of ${task.id} ended ${outcome}: ${detail}`)
      failed.add(task.id)
      break
    }
  }
  await started.close()
  console.log(`References solved ${tasks.length - failed.size} of ${tasks.length} tasks, with seeds ${seeds.join()}.`)
  if (failed.size > 0) process.exitCode = 1
}
