import { packTaskIdsBySet, taskIdsBySet } from '../../fixtures/tasks/bank.ts'
import { FAILURES, LEARNED_FAILURES } from './expected-outcomes.ts'
import { OTHER_FORMS } from './other-forms.ts'

/**
 * The parts of the bank: the tasks that need no pack, and then each pack's set. A part's `failures` names the stacks that it
 * is run on, each with the tasks whose playbook fails. A pack has them in the file of `packs/` that bears its set's name.
 */
export const PARTS = [
  {
    name: 'all',
    ids: [...taskIdsBySet().values()].flat(),
    failures: { ...FAILURES, ...LEARNED_FAILURES, ...OTHER_FORMS },
  },
  ...(await Promise.all(
    Array.from(packTaskIdsBySet(), async ([name, ids]) => ({
      name,
      ids,
      failures: (await import(`./packs/${name}.ts`)).FAILURES,
    })),
  )),
]

/** Nothing if the playbook is expected to pass. */
export function failureOf(stack, task) {
  return PARTS.find(({ ids }) => ids.includes(task)).failures[stack][task]
}
