// Measures how often blind guessing passes each MiniWoB++ task, and checks that no published chance is clearly too low.
// AGENTIC_TASKS narrows it, and WIREBENCH_SHARD splits it.
import { startBrowserAndSite } from '../fixtures/formats/play-in-format.ts'
import { chanceOf } from '../fixtures/packs/guesser.ts'
import { chosenPackTasks } from './pack-tasks.ts'

/** Below this, a task counts as one that guessing does not pass. */
const NEGLIGIBLE = 0.02
/** Fonts move what a random click meets, so machines differ a little. */
const LEEWAY = 1.5

if (!process.env.CHECK_OUTPUT) await measureAll()

async function measureAll() {
  const { settings, tasks } = await chosenPackTasks()
  const started = await startBrowserAndSite()
  for (const task of tasks.filter(({ set }) => set === 'miniwob')) {
    const chance = await chanceOf(started, settings, task)
    const isTooLow = chance > (task.chance ?? NEGLIGIBLE) * LEEWAY
    if (chance > 0)
      console.log(
        `Guessing passes ${chance.toFixed(3)} of ${task.id}${isTooLow ? ', which is more than is published' : ''}.`,
      )
    if (isTooLow) process.exitCode = 1
  }
  await started.close()
}
