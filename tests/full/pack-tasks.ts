import { selectPackTasks } from '../../setup/config/task-selection.ts'
import { ownBlocks } from '../../setup/evidence/run-folder.ts'
import { loadSettings } from '../../specs/settings.ts'

/** The tasks of packs that AGENTIC_TASKS and WIREBENCH_SHARD leave. */
export async function chosenPackTasks() {
  const { AGENTIC_TASKS, WIREBENCH_CACHE_DIR, WIREBENCH_SHARD, XDG_CACHE_HOME } = process.env
  const env = { AGENTIC_TASKS: AGENTIC_TASKS || 'everything', WIREBENCH_CACHE_DIR, WIREBENCH_SHARD, XDG_CACHE_HOME }
  const settings = await loadSettings(env, import.meta.dirname)
  const tasks = (await selectPackTasks(settings)).filter(({ pack }) => pack)
  return { settings, tasks: ownBlocks(tasks, settings.shard ?? null) }
}
