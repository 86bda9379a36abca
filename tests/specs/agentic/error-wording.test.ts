import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { attempt } from '../../../fixtures/playbook/attempt.ts'
import { startFixtureServer } from '../../../fixtures/server.ts'
import { ScriptedModel } from '../../../setup/agents/scripted/model.ts'
import { play } from '../../../setup/dialects/play.ts'
import { agenticPlanSchema, cellsOf } from '../../../specs/agentic/plan-schema.ts'
import { countTokens } from '../../../setup/evidence/tokens.ts'
import { protocols } from '../../../setup/witnesses/gateway/protocols/table.ts'
import { playwright } from '../../../setup/dialects/playwright.ts'
import { sessionOf, ToolFailure } from '../../../setup/dialects/session.ts'
import { checkReach } from '../../../setup/stacks/reach.ts'
import { contentOf } from '../../../setup/witnesses/tap/content.ts'
import { scoreCell } from '../../../specs/agentic/scoring/score.ts'

const [planFile] = globSync(join(import.meta.dirname, '../../compatibility/data/format-1/runs/*-agentic-*/plan.json'))
const plan = agenticPlanSchema.parse(JSON.parse(readFileSync(planFile, 'utf8')).details)
const cell = plan.blocks.flatMap(cellsOf).find(({ id }) => id === 'book-upc-table|1|chrome-devtools|scripted')
const URL = 'http://site.test/'
const PAGE = `- Page URL: ${URL}\n\`\`\`yaml\n- text: UPC\n- text: 746fd57abaf07285\n- button "Close" [ref=e1]\n\`\`\``
const BLANK = '- Page URL: about:blank\n```yaml\n```'

const PHRASES = [
  'Timeout 30000ms exceeded',
  'timed out after 30s',
  'Session closed',
  'Target page, context or browser has been closed',
  'net::ERR_CONNECTION_REFUSED',
  '### Error',
  'Error: result (9 characters) exceeds maximum allowed tokens',
  'Zeitüberschreitung',
]
const wording = fc
  .array(fc.oneof(fc.constantFrom(...PHRASES), fc.string({ unit: 'grapheme' })), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join(' '))
const forAnyWording = (check) =>
  fc.assert(fc.asyncProperty(wording, check), { seed: 14, numRuns: 40, examples: PHRASES.map((phrase) => [phrase]) })

async function playbook(page) {
  const upc = (await page.read()).after('UPC')
  await attempt(page.click({ name: 'Close' }))
  return upc
}

/** Plays and scores a cell in which one tool fails with these words. */
async function recordOf({ fails, shows }, words, scoring = 2) {
  const [frames, calls] = [[], []]
  const note = (from, fields) => {
    const text = JSON.stringify({ jsonrpc: '2.0', id: calls.length, ...fields })
    frames.push({ t: frames.length, connection: '1', from, bytes: Buffer.byteLength(text), text })
  }
  const call = async (name, args) => {
    calls.push(name)
    const isError = name === fails
    const result = {
      content: [{ type: 'text', text: isError ? words : name === 'browser_snapshot' ? shows : 'Done' }],
      isError,
    }
    note('client', { method: 'tools/call', params: { name, arguments: args } })
    note('server', { result })
    return { ...contentOf(result), isError }
  }
  const tools = playwright.tools.map((name) => ({ name, inputSchema: {} }))
  const { reply, stop } = await play({ url: URL, playbook, dialect: playwright }, sessionOf({ tools, call }))
  const claim = { reply, calls, meta_calls: 0, turns: calls.length + 1, cost_usd: null }
  const stored = {
    json: () => ({ started_at: '', duration_ms: 100, prompt: null, claim, stop, check: null, contended: false }),
    lines: (name) => (name === 'tap.jsonl' ? frames : []),
    bytes: () => undefined,
    seal: { machine: {} },
  }
  return (await scoreCell(plan, cell, stored, countTokens, scoring)).record
}

/** All but what quotes the words or measures their size. */
const withoutSizes = (record) =>
  JSON.stringify(record, (key, value) =>
    /tokens|bytes|chars|^(answer|outcome_detail|got|error|result)$/.test(key) ? undefined : value,
  )

test.for([
  ['a slow page', { fails: 'browser_navigate', shows: PAGE }, 'correct'],
  ['a page that never came', { fails: 'browser_navigate', shows: BLANK }, 'gave_up'],
  ['a look that fails', { fails: 'browser_snapshot' }, 'gave_up'],
  ['a last call that fails after the answer was read', { fails: 'browser_click', shows: PAGE }, 'correct'],
])('%s: the words move nothing but their own tokens', async ([, story, outcome]) => {
  const plain = await recordOf(story, 'No')
  expect(plain.outcome).toBe(outcome)
  await forAnyWording(async (words) => {
    const record = await recordOf(story, words)
    const more = countTokens(words).tokens - countTokens('No').tokens
    expect(withoutSizes(record)).toBe(withoutSizes(plain))
    for (const field of ['text_tokens', 'payload_tokens', 'result_tokens'])
      expect(record[field]).toBe(plain[field] + more)
  })
})

test('scoring version 1 goes by the words', async () => {
  expect(await recordOf({ fails: 'browser_click', shows: PAGE }, 'Session closed', 1)).toMatchObject({
    outcome: 'blocked',
    outcome_detail: 'the server lost its browser: "Session closed"',
  })
})

test.for([true, false])('the scripted model goes by the tap, where isError is %s', (isError) =>
  forAnyWording(async (words) => {
    fc.pre(isError || !words.includes('exceeds'))
    const dialect = {
      verbs: (session) => ({ open: async () => {}, press: () => session.call('press', {}).then(() => {}) }),
    }
    const model = new ScriptedModel({
      script: { url: URL, dialect, playbook: (page) => page.press('a') },
      toolNames: ['press'],
      tapped: () => [{ answeredAt: 1, error: null, result: { isError } }],
    })
    const tools = [{ type: 'function', function: { name: 'press', parameters: {} } }]
    const ask = (messages) =>
      model.answer({ protocol: protocols.chat, body: { tools, messages }, signal: new AbortController().signal })
    await ask([])
    await ask([{ role: 'tool', tool_call_id: '1', content: words }])
    expect(model.stop?.detail).toEqual(isError ? expect.stringMatching(/^press failed/) : undefined)
  }),
)

test('a site that is out of reach is told from a browser that does not start, whatever the words', async () => {
  const server = await startFixtureServer({ port: 0 })
  const reachOf = (open) => checkReach({ dialect: { verbs: () => ({ open }) } }, server, 0)
  await forAnyWording(async (words) => {
    const fail = () => Promise.reject(new ToolFailure('open', words))
    expect(await reachOf(async (url) => url.startsWith('http') && fail())).toMatchObject({ reaches_site: false })
    let tries = 0
    expect(await reachOf(async () => ++tries <= 2 && fail()), 'its error page came late').toMatchObject({
      reaches_site: false,
    })
    await expect(reachOf(fail)).rejects.toThrow('could not open a page')
  }).finally(() => server.close())
})
