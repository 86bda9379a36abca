import { expect } from 'vitest'
import { FULL_CHROMIUM } from '../support/quick-chromium.ts'
import { test } from '../support/workspace.ts'

test('agent-browser runs as a stack, at the common viewport, and its daemon ends with the cell', async ({
  workspace,
}) => {
  const { exitCode, all } = await workspace.suite('agentic', {
    ...FULL_CHROMIUM,
    AGENTIC_STACKS: 'agent-browser',
    AGENTIC_AGENTS: 'scripted-per-field',
    AGENTIC_TASKS: 'canvas-figure,drag-html5,shadow-nested-form',
  })
  expect(exitCode, all).toBe(0)

  const { stacks, results } = workspace.json('output/agentic.json')
  expect(stacks).toMatchObject([{ id: 'agent-browser', version: '0.41.2', tool_count: 29 }])
  expect(Object.fromEntries(results.map(({ task, run_details }) => [task, run_details[0]]))).toMatchObject({
    'canvas-figure': { outcome: 'correct', image_dimensions: ['1280x720'], answer_in_payload: false },
    'drag-html5': { outcome: 'blocked', outcome_reason: 'unsupported' },
    // Open and look; a call and a look for each of two fields; send, wait and read.
    'shadow-nested-form': { outcome: 'correct', tool_calls: { transport: 9 } },
  })
  expect(workspace.leftovers()).toEqual([])
})
