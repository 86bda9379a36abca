// Runs every task on every stack of expected-outcomes.ts with the real command, and checks each outcome.
// The command's own variables work: AGENTIC_STACKS and AGENTIC_TASKS narrow it, WIREBENCH_SHARD splits it, and OUTPUT_DIR
// keeps its folder. With CHECK_OUTPUT, it runs nothing and checks that folder.
import { join, resolve } from 'node:path'
import { execa } from 'execa'
import { agenticSchema } from '../../reporters/agentic/schema.ts'
import { readPublished } from '../../reporters/published.ts'
import { messageOf, unknownChoice } from '../../setup/base/usage-error.ts'
import { selectTasks } from '../../setup/config/task-selection.ts'
import { ownBlocks } from '../../setup/evidence/run-folder.ts'
import { loadSettings } from '../../specs/settings.ts'
import { ROOT, Workspace } from '../support/user-folder.ts'
import { STACKS } from './expected-outcomes.ts'
import { surprisesIn } from './surprises.ts'

const { AGENTIC_STACKS, AGENTIC_TASKS, CHECK_OUTPUT, OUTPUT_DIR } = process.env
// In an empty folder, no .env or config file of the checkout has a say.
const workspace = new Workspace()
const folder = resolve(CHECK_OUTPUT || OUTPUT_DIR || workspace.path('output'))
const env = {
  ...process.env,
  AGENTIC_AGENTS: 'scripted',
  AGENTIC_STACKS: AGENTIC_STACKS || STACKS.join(),
  AGENTIC_TASKS: AGENTIC_TASKS || 'everything',
  OUTPUT_DIR: folder,
}

try {
  const settings = await loadSettings(env, workspace.dir)
  const unknown = settings.stacks.find((stack) => !STACKS.includes(stack))
  if (unknown) throw unknownChoice('AGENTIC_STACKS', unknown, STACKS)
  const everyTask = (await selectTasks(settings)).tasks
    .filter((task) => task.question(settings.seed).playbook)
    .map(({ id }) => id)
  if (!CHECK_OUTPUT) await measure()

  const document = readPublished(folder, 'agentic.json', agenticSchema)
  const tasks = ownBlocks(everyTask, settings.shard ?? null)
  const surprises = surprisesIn(document, settings.stacks, tasks)
  if (surprises.length > 0) throw new Error([`In ${folder}:`, ...surprises].join('\n'))
  console.log(`All ${tasks.length * settings.stacks.length} cells ended as expected.`)
  workspace.remove()
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
  if (!workspace.exists('output')) workspace.remove()
}

async function measure() {
  const { exitCode } = await execa(process.execPath, [join(ROOT, 'cli/wirebench.js'), 'agentic'], {
    cwd: workspace.dir,
    env,
    stdio: 'inherit',
    reject: false,
  })
  if (exitCode !== 0) throw new Error(`The run in ${folder} is not valid: wirebench exited with ${exitCode}.`)
}
