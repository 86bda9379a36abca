import * as fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { Secrets } from '../../../setup/base/secrets.ts'
import { cellsOf } from '../../../specs/agentic/plan-schema.ts'
import { sealCell } from '../../../setup/evidence/cell-folder.ts'
import { planCounter } from '../../../setup/evidence/plan-tokens.ts'
import { unredacted, withMeasuredFigures } from '../../../setup/evidence/redacted-figures.ts'
import { createRun } from '../../../setup/evidence/run-folder.ts'
import { scoreSealed, withMovedFigures } from '../../../specs/run/redaction.ts'
import { SCORING_VERSION } from '../../../setup/evidence/scoring-version.ts'
import { cachedCounter } from '../../../setup/evidence/tokens.ts'
import { Budget } from '../../../setup/witnesses/gateway/budget.ts'
import { storedUsage } from '../../../setup/witnesses/gateway/spending.ts'
import { addSecretsOf } from '../../../setup/stacks/launch.ts'
import { measureCell } from '../../../specs/agentic/measure.ts'
import { plan as planSuite } from '../../../specs/agentic/plan.ts'
import { scoreCell } from '../../../specs/agentic/scoring/score.ts'
import { setStage } from '../../../specs/agentic/stage.ts'
import { paperStack } from '../../support/stacks.ts'
import { Workspace } from '../../support/workspace.ts'

const workspace = new Workspace()
const countTokens = cachedCounter(workspace.path('token-cache'), { writable: false })
const SPOT = 'a-spot-for-a-secret'
const OUR_WORDS = `client server stderr start exit text tools/call tools/list initialize jsonrpc result content request
  correct answer ANSWER scripted chat-loop paper assistant function browser_click link test Page stop 2025-11-25`.split(
  /\s+/,
)
let recorded

beforeAll(async () => {
  const env = { AGENTIC_AGENTS: 'chat-loop', AGENTIC_MODEL: 'scripted', AGENTIC_TASKS: 'book-upc-table' }
  const stack = paperStack('paper', { FAULT: 'echo-environment', SPOT })
  const loaded = await workspace.settings({ ...env, AGENTIC_STACKS: 'paper', AGENTIC_RUNS: '1' })
  const settings = { ...loaded, config: { stacks: [stack] } }
  const { announcement: _, ...draft } = await planSuite(settings)
  const [cell] = cellsOf(draft.details.blocks.at(-1))
  const stage = await setStage(settings, ['paper'])
  const job = {
    cell,
    plan: draft.details,
    stage,
    settings,
    budget: new Budget(settings),
    signal: new AbortController().signal,
  }
  recorded = { draft, files: await measureCell(job).finally(() => stage.server.close()) }
}, 120_000)
afterAll(() => workspace.remove())

const lastCell = (plan) => cellsOf(plan.blocks.at(-1))[0]
const scorer = (stored, plan, count) => scoreCell(plan, lastCell(plan), stored, count, SCORING_VERSION)

/** Stores a recording as a run does, and scores it from the folder. */
async function store({ draft, files }, secrets = new Secrets()) {
  const run = createRun(workspace.dir, draft, { suite: 'agentic', scratch: false, shard: null }, secrets)
  const { details } = run.plan
  const { id } = lastCell(details)
  const plans = { stored: details, drafted: unredacted(details, draft.details) }
  const stored = sealCell(run.dir, id, await withMovedFigures(scorer, id, files, plans, secrets), '', secrets)
  const { record } = await scoreSealed(scorer, stored, details, countTokens)
  const tools = planCounter(run.plan.tokens_before_redaction)(JSON.stringify(details.stacks[0].tools_catalog))
  const written = [
    JSON.stringify([run.plan, record]),
    ...Object.keys(stored.seal.files).map((name) => stored.bytes(name)),
  ]
  return { run, stored, record, figures: figuresOf({ record, tools }), written: written.join('\n') }
}

function figuresOf(score) {
  const isFigure = (key, value) =>
    typeof value !== 'string' || /^(outcome|outcome_reason|claimed|status|kind)$/.test(key)
  return JSON.parse(JSON.stringify(score, (key, value) => (isFigure(key, value) ? value : '')))
}

/** The recording, had the stack said `text` in its results, and in its tool list too. */
function echoing(text) {
  const escape = (value) => JSON.stringify(value).slice(1, -1)
  const put = (value) => value.replaceAll(SPOT, () => text).replaceAll('Read the page', () => `Read as ${text}`)
  const inFrame = (value) =>
    value.replaceAll(SPOT, () => escape(text)).replaceAll('Read the page', () => `Read as ${escape(text)}`)
  return JSON.parse(JSON.stringify(recorded), function (key, value) {
    if (key === 'launch') return null
    return typeof value !== 'string' ? value : 'from' in this && this.from !== 'stderr' ? inFrame(value) : put(value)
  })
}

function secretsOf(provision) {
  const secrets = new Secrets()
  addSecretsOf(provision, secrets)
  return secrets
}

const declarations = [
  (name, value) => ({ env: { [name]: value } }),
  (name, value) => ({ headers: { [name]: value } }),
  (name, value) => ({ args: [`--${name}`, value] }),
  (name, value) => ({ args: [`--${name}=${value}`] }),
  (name, value) => ({ url: `http://localhost/mcp?${name}=${encodeURIComponent(value)}` }),
  (name, value) => ({ env: { EXTRA: JSON.stringify({ nested: [{ [name]: value }] }) } }),
  (_, value) => ({ env: { EXTRA: JSON.stringify({ Authorization: `Bearer ${value}` }) } }),
]
const declared = fc.tuple(
  fc.constantFrom(...declarations),
  fc.constantFrom('AUTH_MODE', 'SESSION_NAME', 'API_KEY', 'PASSWORD'),
)

test('no variable, flag or header moves a number or a grade', async () => {
  const plain = await store(recorded)
  expect(plain.record).toMatchObject({ outcome: 'correct' })
  const pageWords = [...new Set(JSON.stringify(recorded.files['tap.jsonl']).match(/[\w.]{4,}/g))]
  const values = fc.oneof(
    fc.constantFrom(...OUR_WORDS),
    fc.constantFrom(...pageWords),
    fc.constantFrom(plain.record.expected, plain.record.expected.slice(2, 9)),
    fc.stringMatching(/^\w{4,20}$/),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(declared, values), { minLength: 1, maxLength: 6 }), async (all) => {
      const secrets = new Secrets()
      for (const [[declare, name], value] of all) addSecretsOf(declare(name, value), secrets)
      expect((await store(recorded, secrets)).figures).toEqual(plain.figures)
    }),
    { seed: 14, numRuns: 25 },
  )
}, 120_000)

test('passwords that are our own words leave the evidence readable with no help', async () => {
  const secrets = new Secrets()
  for (const word of OUR_WORDS) secrets.add(word)
  const [plain, { run, stored }] = [await store(recorded), await store(recorded, secrets)]
  const { record } = await scorer(stored, run.plan.details, countTokens)
  expect(record.steps.map(({ tool, status }) => [tool, status])).toEqual(
    plain.record.steps.map(({ tool }) => [tool, 'ok']),
  )
  expect([record.site.requests, record.agent_turns]).toEqual([plain.record.site.requests, plain.record.agent_turns])
  expect(run.plan.blocks).toEqual(plain.run.plan.blocks)
})

test('a plain word changes no byte of the evidence, and is hidden in the launch', async () => {
  const secrets = secretsOf({ env: { AUTH_MODE: 'client', SESSION_NAME: 'link', API_KEY: 'test' } })
  expect((await store(recorded, secrets)).stored.seal.files).toEqual((await store(recorded)).stored.seal.files)
  expect(['client', '--auth=client', 'client.js'].map((text) => secrets.redactLaunch(text))).toEqual([
    '[redacted]',
    '--auth=[redacted]',
    'client.js',
  ])
})

test('an echoed secret is stored in no spelling, and is counted as it was sent', async () => {
  const spellings = [
    (text) => text,
    encodeURIComponent,
    JSON.stringify,
    (text) => new URLSearchParams({ text }).toString(),
  ]
  await fc.assert(
    fc.asyncProperty(declared, fc.stringMatching(/^[\w+/=&"\\é%]{4,24}$/), async ([declare, name], middle) => {
      const secret = `Pl4nted${middle}T4il`
      const echoed = echoing(spellings.map((spell) => spell(secret)).join(' '))
      const [open, hidden] = [await store(echoed), await store(echoed, secretsOf(declare(name, secret)))]
      expect(open.written).toContain('Pl4nted')
      expect(hidden.written).not.toMatch(/Pl4nted|T4il/)
      expect(hidden.figures).toEqual(open.figures)
    }),
    { seed: 14, numRuns: 12 },
  )
}, 120_000)

test.for([
  ['sk-first-0123456789', 'correct'],
  ['sk-other-9876543210', 'wrong'],
])('the grader tells two secrets apart: %s is %s', async ([given, outcome]) => {
  const { draft, files } = structuredClone(recorded)
  draft.details.blocks.at(-1).truth = { rules: [{ kind: 'answer', expect: { text: 'sk-first-0123456789' } }] }
  files['cell.json'].claim.reply = `ANSWER: ${given}`
  const secrets = secretsOf({ env: { A_KEY: 'sk-first-0123456789', B_KEY: 'sk-other-9876543210' } })
  const { record, written } = await store({ draft, files }, secrets)
  expect(record).toMatchObject({ outcome, correct: outcome === 'correct', answer: 'ANSWER: [redacted]' })
  expect(written).not.toMatch(/sk-(first|other)/)
})

test('a sealed figure gives way when the rules derive another from the stored text', () => {
  const figures = [{ path: ['tokens'], redacted: 5, measured: 9 }]
  expect([5, 6].map((tokens) => withMeasuredFigures({ tokens }, figures).tokens)).toEqual([9, 6])
})

test.for([
  [{ url: 'http://localhost/mcp?token=ab+cd/ef9==' }, 'ab+cd/ef9=='],
  [{ url: 'http://localhost/#access_token=abcd1234' }, 'abcd1234'],
  [{ url: 'http://me:p%40ss-w0rd@localhost/' }, 'p@ss-w0rd'],
  [{ url: 'http://ghp_0123456789abcdef@localhost/' }, 'ghp_0123456789abcdef'],
  [{ env: { HEADERS: '{"Authorization": "Bearer abc.def"}' } }, 'abc.def'],
  [{ env: { HEADERS: 'Accept: */*, Authorization: Bearer abc.def' } }, 'abc.def'],
  [{ env: { OPTIONS: '--quiet --api-key=abc-123' } }, 'abc-123'],
  [{ headers: { Cookie: 'theme=dark; sid=0123456789abcdef' } }, '0123456789abcdef'],
  [{ headers: { Authorization: `Basic ${btoa('me:swordfish')}` } }, 'swordfish'],
  [{ args: ['--header=X-Api-Key: abc-123'] }, 'abc-123'],
  [{ args: ['--endpoint=ws://localhost/?apiKey=abc-123'] }, 'abc-123'],
])('%j holds the secret %s', ([provision, secret]) => {
  expect(secretsOf(provision).redact(secret)).toBe('[redacted]')
})

test('an image keeps its bytes, and structured content loses a secret under any key', () => {
  const secrets = secretsOf({ env: { PASSWORD: 'AAAA' } })
  const frame = (secret) => {
    const content = [{ type: 'image', data: 'iVBORw0KGgoAAAANSUhEUg==' }]
    const result = { content, structuredContent: { id: secret, type: secret } }
    return { from: 'server', text: JSON.stringify({ jsonrpc: '2.0', id: 1, result }) }
  }
  expect(JSON.parse(secrets.stringify(frame('AAAA')))).toEqual(frame('[redacted]'))
})

test('a budget goes on from every stored attempt', async () => {
  const { run, stored } = await store(recorded)
  const usage = { input: 100, cached: 20, cache_write: 0, output: 5 }
  const turn = (status) => ({ status, reply: { usage }, fields: {}, kept: 0, added: [] })
  const dir = workspace.path('spent')
  for (const turns of [[turn(200), turn(429)], [turn(200)]])
    sealCell(dir, stored.seal.cell, { 'gateway.jsonl': turns }, '', new Secrets())
  const limits = { maxTokens: 250, maxCost: 1, config: { prices: { input: 1000, output: 2000 } } }
  const budget = new Budget(limits, storedUsage({ dir, plan: run.plan }))
  expect(budget.standing).toEqual(['250 of the 250 model tokens of --max-tokens', '$0.2600 of the $1 of --max-cost'])
  expect(budget.spent).toContain('250 model tokens were used')
})
