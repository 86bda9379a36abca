// Runs each part of the bank on its stacks with the real command, and checks each outcome. Several parts get a folder each.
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
import { PARTS } from './recorded.ts'
import { surprisesIn } from './surprises.ts'

const STACKS = [...new Set(PARTS.flatMap(({ failures }) => Object.keys(failures)))]
const { AGENTIC_STACKS, AGENTIC_TASKS, CHECK_OUTPUT, OUTPUT_DIR } = process.env
// In an empty folder, no .env or config file of the checkout has a say.
const workspace = new Workspace()
const output = resolve(CHECK_OUTPUT || OUTPUT_DIR || workspace.path('output'))
const env = {
  ...process.env,
  AGENTIC_AGENTS: 'scripted',
  AGENTIC_STACKS: AGENTIC_STACKS || STACKS.join(),
  AGENTIC_TASKS: AGENTIC_TASKS || 'everything',
}

try {
  const settings = await loadSettings(env, workspace.dir)
  const unknown = settings.stacks.find((stack) => !STACKS.includes(stack))
  if (unknown) throw unknownChoice('AGENTIC_STACKS', unknown, STACKS)
  const chosen = (await selectTasks(settings)).tasks.filter((task) => task.question(settings.seed).playbook)
  const parts = PARTS.map(({ name, ids, failures }) => ({
    name,
    stacks: settings.stacks.filter((stack) => stack in failures),
    ids: chosen.map(({ id }) => id).filter((id) => ids.includes(id)),
  })).filter(({ stacks, ids }) => stacks.length > 0 && ids.length > 0)
  if (parts.length === 0) throw new Error('No outcome is recorded for these tasks on these stacks.')

  const surprises = []
  for (const { name, stacks, ids } of parts) {
    const [folder, own] = [parts.length > 1 ? join(output, name) : output, ownBlocks(ids, settings.shard ?? null)]
    if (own.length === 0) continue
    // Two cells of `all` hang, and are recorded as they end under this limit.
    if (!CHECK_OUTPUT) await measure(folder, stacks, ids, name === 'all' && { AGENTIC_TASK_TIMEOUT: '90' })
    const found = surprisesIn(readPublished(folder, 'agentic.json', agenticSchema), stacks, own)
    if (found.length > 0) surprises.push(`In ${folder}:`, ...found)
    else console.log(`All ${own.length * stacks.length} cells of ${name} ended as expected.`)
  }
  if (surprises.length > 0) throw new Error(surprises.join('\n'))
  workspace.remove()
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
  if (!workspace.exists('output')) workspace.remove()
}

async function measure(folder, stacks, ids, limit) {
  const { exitCode } = await execa(process.execPath, [join(ROOT, 'cli/wirebench.js'), 'agentic'], {
    cwd: workspace.dir,
    env: { ...limit, ...env, AGENTIC_STACKS: stacks.join(), AGENTIC_TASKS: ids.join(), OUTPUT_DIR: folder },
    stdio: 'inherit',
    reject: false,
  })
  if (exitCode !== 0) throw new Error(`The run in ${folder} is not valid: wirebench exited with ${exitCode}.`)
}
