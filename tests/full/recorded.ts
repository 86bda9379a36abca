import { globSync } from 'node:fs'
import { packTaskIdsBySet, taskIdsBySet } from '../../fixtures/tasks/bank.ts'
import { FAILURES, LEARNED_FAILURES } from './expected-outcomes.ts'
import { OTHER_FORMS } from './other-forms.ts'

/**
 * The parts of the bank: the tasks that need no pack, and then each pack's set. A part's `failures` names the stacks that it
 * is run on, each with the tasks whose playbook fails. A pack has them in the files below `packs/` that bear its set's name.
 */
export const PARTS = [
  {
    name: 'all',
    ids: [...taskIdsBySet().values()].flat(),
    failures: { ...FAILURES, ...OTHER_FORMS, ...LEARNED_FAILURES },
  },
  ...(await Promise.all(
    Array.from(packTaskIdsBySet(), async ([name, ids]) => ({ name, ids, failures: await failuresIn(name) })),
  )),
]

async function failuresIn(set) {
  const files = globSync(`packs/**/${set}.ts`, { cwd: import.meta.dirname })
  const recorded = await Promise.all(files.map((file) => import(`./${file}`)))
  return Object.assign({}, ...recorded.map((own) => own.FAILURES))
}

/** Nothing if the playbook is expected to pass. */
export function failureOf(stack, task) {
  return PARTS.find(({ ids }) => ids.includes(task)).failures[stack][task]
}
