// Proves each task of a pack solvable: its reference solution must be graded correct on three seeds.
// AGENTIC_TASKS narrows it, WIREBENCH_SHARD splits it, and SEEDS picks other seeds, such as 4,5.
import { messageOf } from '../../setup/base/usage-error.ts'
import { startBrowserAndSite } from '../fixtures/formats/play-in-format.ts'
import { solve } from '../fixtures/packs/solve.ts'
import { chosenPackTasks } from './pack-tasks.ts'

const { CHECK_OUTPUT, SEEDS } = process.env
if (!CHECK_OUTPUT) await proveAll((SEEDS || '1,2,3').split(',').map(Number))

async function proveAll(seeds) {
  const { settings, tasks } = await chosenPackTasks()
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
