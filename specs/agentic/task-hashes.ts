import { readFileSync } from 'node:fs'
import { canonicalPrompt } from '../../fixtures/tasks/prompt.ts'
import type { Settings } from '../../setup/config/load.ts'
import { OWN_SET } from '../../setup/config/own-tasks.ts'
import type { AgenticPlan } from './plan-schema.ts'
import { hashHook } from '../../setup/evidence/code-hash.ts'
import { hashOwnModules } from '../../setup/evidence/own-hashes.ts'
import { sha256 } from '../../setup/base/hash.ts'
import type { Posed } from './pose.ts'

/** These file a task or prove it, and change nothing that a stack meets. */
const LABELS = ['family', 'shape', 'abilities', 'chance', 'reference']

/** The first run's truth stands for all, so that the number of runs changes neither hash. */
export function hashesOf(
  { task, question, truthOf }: Posed,
  { configFile }: Pick<Settings, 'configFile'>,
): Pick<AgenticPlan['tasks'][number], 'task_sha256' | 'script_sha256'> {
  const entry = { ...task, playbook: question.playbook }
  const codeOf = (hooks: ('reset' | 'check' | 'playbook')[]): string => {
    if (task.set === OWN_SET) {
      const { written = {} } = task
      const hashOf = (hook: (typeof hooks)[number]): string | undefined =>
        written[hook] ? JSON.stringify(written[hook]) : entry[hook] && hashHook(configFile, entry, hook)
      return hooks.map(hashOf).join()
    }
    const keys = hooks.includes('playbook') ? LABELS : [...LABELS, 'playbook']
    return hashOwnModules([`fixtures/tasks/${task.set}/${task.id}`], { only: 'default', keys, names: ['defineTask'] })
  }
  const assets = (task.assets ?? []).map((path) => readFileSync(path, 'utf8'))
  const asked = [canonicalPrompt(question), question.files, truthOf(1), codeOf(['reset', 'check']), ...assets]
  const task_sha256 = sha256(JSON.stringify(asked))
  return { task_sha256, script_sha256: question.playbook ? sha256(task_sha256 + codeOf(['playbook'])) : null }
}
