// The examples as they are shipped, on the real SDKs and a real browser. Only the model is a stand-in.
import { cpSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { startModelServer } from '../support/model-server.ts'
import { FULL_CHROMIUM } from '../support/quick-chromium.ts'
import { runsOf } from '../support/stacks.ts'
import { ROOT, test } from '../support/workspace.ts'
import { install } from './needs.ts'

async function runExample(workspace, env) {
  const { prefix } = await install(await workspace.settings())
  cpSync(join(ROOT, 'docs/examples/agents'), workspace.dir, { recursive: true })
  symlinkSync(join(prefix, 'node_modules'), workspace.path('node_modules'))
  const { exitCode, all } = await workspace.suite('agentic', {
    AGENTIC_TASKS: 'book-upc-table',
    AGENTIC_RUNS: '1',
    ...env,
  })
  expect({ exitCode, all }).toMatchObject({ exitCode: 0 })
  expect(workspace.leftovers()).toEqual([])
  return runsOf(workspace.json('output/agentic.json'))
}

test('the example on an agent SDK solves a task through Playwright MCP', async ({ workspace }) => {
  const env = { AGENTIC_AGENTS: 'agents-sdk', AGENTIC_MODEL: 'scripted', AGENTIC_STACKS: 'playwright' }
  expect(await runExample(workspace, env)).toMatchObject([
    { outcome: 'correct', task_tokens_basis: 'gateway', truncated_results: 0, answer_reached_model: true },
  ])
})

/** Answers Stagehand's three kinds of request, from the page that each one holds. */
function readPage({ body }) {
  const text = body.messages.at(-1).content[0].text
  const [, title] = /"(.+?)"/.exec(text) ?? []
  const [, upc] = /UPC\n[^]*?\b([\da-f]{16})\b/.exec(text) ?? []
  const [, elementId] = /\[([\d-]+)\]/.exec(text.split('\n').find((line) => line.includes(`link: ${title}`))) ?? []
  const replies = {
    Extraction: upc ? { action: null, reply: `ANSWER: ${upc}` } : { action: `Click "${title}"`, reply: '' },
    Metadata: { progress: '', completed: true },
    Act: { action: { elementId, description: 'The book', method: 'click', arguments: [] }, twoStep: false },
  }
  return { text: JSON.stringify(replies[body.response_format.json_schema.name]) }
}

test('the example with its own browser solves a task, and its tokens are counted', async ({ workspace }) => {
  const server = await startModelServer({ respond: readPage })
  const [run] = await runExample(workspace, { AGENTIC_AGENTS: 'stagehand', ...server.env, ...FULL_CHROMIUM })
  const turns = server.requests.length
  expect(run).toMatchObject({ outcome: 'correct', stack: null, result_tokens: null, agent_turns: turns })
  expect(run.client_tokens).toEqual({ input: 400 * turns, cached: 600 * turns, output: 7 * turns })
  expect(run.task_tokens).toBeGreaterThan(3000)
})
