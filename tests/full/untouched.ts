// Checks that no task of the components pack passes when its form is sent as the page made it.
// AGENTIC_TASKS narrows it, and WIREBENCH_SHARD splits it.
import { startBrowserAndSite } from '../fixtures/formats/play-in-format.ts'
import { sendUntouched } from '../fixtures/packs/send-untouched.ts'
import { solve } from '../fixtures/packs/solve.ts'
import { chosenPackTasks } from './pack-tasks.ts'

if (!process.env.CHECK_OUTPUT) await sendAll()

async function sendAll() {
  const { settings, tasks } = await chosenPackTasks()
  const own = tasks.filter(({ set }) => set === 'components')
  const started = await startBrowserAndSite()
  let wrong = 0
  for (const task of own) {
    const { outcome } = await solve(started, settings, task, 1, sendUntouched)
    if (outcome === 'wrong') wrong++
    else console.error(`Sent untouched, ${task.id} ended ${outcome}.`)
  }
  await started.close()
  console.log(`Sent untouched, ${wrong} of ${own.length} forms were graded wrong.`)
  if (wrong < own.length) process.exitCode = 1
}
