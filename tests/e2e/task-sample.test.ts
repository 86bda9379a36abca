// A sample of "npm run test:full". SAMPLE_SEED picks another.
import { expect } from 'vitest'
import { seeded } from '../../fixtures/random.ts'
import { loadTask, taskIdsBySet } from '../../fixtures/tasks/bank.ts'
import { STACKS } from '../full/expected-outcomes.ts'
import { PARTS } from '../full/recorded.ts'
import { surprisesIn } from '../full/surprises.ts'
import { test } from '../support/workspace.ts'

const SEED = process.env.SAMPLE_SEED || '1'
/** A fixed number, so that more stacks do not make the tests longer. */
const SAMPLED_STACKS = 3
/** A job in an application takes too long for a sample. */
const QUICK_PACKS = ['components', 'miniwob']

const random = seeded('task sample', SEED)
// The main job's test has the core set.
const local = [...taskIdsBySet()].flatMap(([set, ids]) => (set === 'core' ? [] : ids))
const sample = []
for (const stack of random.helpers.arrayElements(STACKS, SAMPLED_STACKS)) {
  const [one, other] = random.helpers.arrayElements(local, 2)
  sample.push([stack, [one, (await packTaskFor(stack)) ?? other]])
}

/** One with a playbook, if a pack's outcomes are recorded for this stack. */
async function packTaskFor(stack) {
  const recorded = PARTS.flatMap(({ name, ids, failures }) =>
    QUICK_PACKS.includes(name) && stack in failures ? ids : [],
  )
  for (const id of random.helpers.shuffle(recorded)) if ((await loadTask(id)).question(1).playbook) return id
}

test.for(sample)(`with seed ${SEED}, %s ends %j as expected`, async ([stack, own], { workspace }) => {
  const env = { AGENTIC_STACKS: stack, AGENTIC_TASKS: own.join() }
  expect((await workspace.suite('agentic', env)).invalid).toEqual([])
  expect(surprisesIn(workspace.json('output/agentic.json'), [stack], own)).toEqual([])
})
