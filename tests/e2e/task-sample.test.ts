// A sample of "npm run test:full". SAMPLE_SEED picks another.
import { expect } from 'vitest'
import { seeded } from '../../fixtures/random.ts'
import { taskIdsBySet } from '../../fixtures/tasks/bank.ts'
import { STACKS } from '../full/expected-outcomes.ts'
import { surprisesIn } from '../full/surprises.ts'
import { FULL_CHROMIUM } from '../support/quick-chromium.ts'
import { test } from '../support/workspace.ts'

const SEED = process.env.SAMPLE_SEED || '1'
/** A fixed number, so that more stacks do not make the tests longer. */
const SAMPLE = { stacks: 3, tasksForEach: 2 }

const random = seeded('task sample', SEED)
// The main job's test has the core set.
const tasks = [...taskIdsBySet()].flatMap(([set, ids]) => (set === 'core' ? [] : ids))
const sample = random.helpers
  .arrayElements(STACKS, SAMPLE.stacks)
  .map((stack) => [stack, random.helpers.arrayElements(tasks, SAMPLE.tasksForEach)])

test.for(sample)(`with seed ${SEED}, %s ends %j as expected`, async ([stack, own], { workspace }) => {
  const env = { ...FULL_CHROMIUM, AGENTIC_STACKS: stack, AGENTIC_TASKS: own.join() }
  expect((await workspace.suite('agentic', env)).invalid).toEqual([])
  expect(surprisesIn(workspace.json('output/agentic.json'), [stack], own)).toEqual([])
})
