import { once } from 'node:events'
import { createServer } from 'node:http'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { explained } from '../../../fixtures/playbook/explained.ts'
import { View } from '../../../fixtures/playbook/view.ts'
import { selectTasks } from '../../../setup/config/task-selection.ts'
import { Driver } from '../../../setup/dialects/driver.ts'
import { hashesOf } from '../../../specs/agentic/task-hashes.ts'
import { ROOT, test } from '../../support/workspace.ts'

async function load(workspace, fields, { url = 'http://app.test/a/', ...env } = {}) {
  workspace.write('tasks.yaml', `- id: a\n  url: ${url}\n  prompt: Do it.\n  ${fields.replaceAll('\n', '\n  ')}`)
  const settings = await workspace.settings({ WIREBENCH_TASKS_FILE: 'tasks.yaml', ...env })
  return { ...(await selectTasks(settings)).tasks[0], settings }
}

const withSteps = (...steps) =>
  `check: { url: /c, contains: x }\nsteps:\n${steps.map((step) => `- ${step}`).join('\n')}`

const NODES = [
  ['heading', 'Search'],
  ['textbox', 'Search', 'box'],
  ['button', 'Search', 'go'],
  ['text', 'Order 17'],
  ['link', 'View', 'v17'],
  ['text', 'Order 1, open'],
  ['link', 'View', 'v1'],
  ['textbox', 'Reason *', 'why'],
  ['checkbox', 'Gift wrap', 'gift'],
  ['text', 'Status: Paid'],
  ['textbox', 'Total', 'total', '41.50'],
  ['img', 'Bin', 'bin'],
].map(([role, name, ref, value]) => ({ role, name, ref, value, depth: 0 }))

async function play(playbook, nodes = NODES) {
  const calls = []
  const page = new Driver({
    open: async (url) => void calls.push(url),
    read: async () => (calls.push('read'), { nodes }),
    click: async ({ ref }) => void calls.push(ref),
    fill: async (entries) => void calls.push(Object.fromEntries(entries.map(({ node, value }) => [node.ref, value]))),
  })
  return { answer: await explained(playbook)(page), calls }
}

test.for([
  ['click: Search', 'go'],
  ['click: gift wrap', 'gift'],
  ['click: Bin', 'bin'],
  ['click: { name: Search, role: textbox }', 'box'],
  ['click: { name: View, after: Order 1 }', 'v1'],
  ['click: { contains: vie, nth: -1 }', 'v1'],
  ['fill: { Reason: 007, Gift wrap: Yes, Search: true }', { why: '007', gift: true, box: 'true' }],
  ["fill: { Reason: '', Gift wrap: false }", { why: '', gift: false }],
])('"%s" takes one look, acts on %j, and looks at what it did', async ([step, call], { workspace }) => {
  const { question } = await load(workspace, withSteps(step))
  expect(await play(question().playbook)).toEqual({ answer: 'done', calls: ['read', call, 'read'] })
})

test('what is read is the answer, and what is typed from a variable is a secret', async ({ workspace }) => {
  const steps = [
    'open: ../b?p=${PORT}',
    'fill: { Reason: "${WORD}" }',
    'read: Status',
    'read: Total',
    "read: { regex: 'order (\\d+)' }",
  ]
  const { question, settings } = await load(workspace, withSteps(...steps), { WORD: 'plum', PORT: '3000' })
  const { answer, calls } = await play(question().playbook)
  expect([answer, calls]).toEqual(['Paid, 41.50, 17', ['http://app.test/b?p=3000', 'read', { why: 'plum' }, 'read']])
  expect(settings.secrets.redact('plum 3000')).toBe('[redacted] 3000')
})

test('a step that fails lists what was shown, and on a long page the likeliest first', async ({ workspace }) => {
  const { playbook } = (await load(workspace, withSteps('read: Status', 'click: Serach'))).question()
  await expect(play(playbook)).rejects.toThrow(
    /^step 2 \(click\): the page shows no control "Serach"\n.*\nControls: textbox "Search", button "Search", link "View".*\nText: "Search", "Order 17"/,
  )
  const links = Array.from({ length: 40 }, (_, n) => ({ role: 'link', name: `Item ${n}`, depth: 0 }))
  await expect(play(playbook, [...links, ...NODES])).rejects.toThrow(/Controls: textbox "Search".* and 26 more\n/)
})

test.for([
  [withSteps('clik: A'), /:6: steps: "clik" is no kind of step\. Write click/],
  [withSteps('click A'), /:6: steps: expected a kind of step, a colon and a value/],
  [withSteps('fill:\n  Reason: x'), /:6: steps: has both Reason and fill/],
  [withSteps('click:'), /:6: steps\.click: expected one text/],
  [withSteps('click: "#send"'), /:6: steps\.click: looks like a selector/],
  [withSteps('click: { nmae: A }'), /:6: steps\.click: has "nmae", which is unknown/],
  [withSteps('fill: { A: b, Note: }'), /:6: steps\.fill\.Note: has no value/],
  [withSteps('wait: 2s'), /:6: steps\.wait: looks like a time/],
  [withSteps('wait: 3'), /:6: steps\.wait: looks like a time/],
  [withSteps("read: { regex: '(' }"), /:6: steps\.read\.regex: Invalid regular expression/],
  [withSteps('open: localhost:3000'), /steps: has the address "localhost:3000"/],
  [withSteps('fill: { A: "${UNSET}" }'), /steps needs the variable UNSET/],
  ['expect: { text: a }\nsteps: [click: A]', /:5: steps: read nothing/],
  ['steps: [click: A]', /:1: expect: is missing, .* an expect, a check or both/],
  ['check: { url: /c }', /:4: check: expected what the response must be/],
  ['check: { url: /c, contains: a, stauts: 200 }', /:4: check: has "stauts"/],
  ['check: { url: /c, json: {} }', /:4: check\.json: expected the fields/],
  ['expect: { text: a }\nreset: npm run seed', /:5: reset: expected an address/],
])('%j is refused', async ([fields, message], { workspace }) => {
  await expect(load(workspace, fields)).rejects.toThrow(message)
})

test("a task's hashes follow its steps and its check, and not a variable's value", async ({ workspace }) => {
  const hashes = async (fields, WORD = 'plum') => {
    const task = await load(workspace, fields, { WORD })
    return Object.values(hashesOf({ task, question: task.question(), truthOf: task.world }, {}))
  }
  const fields = withSteps('fill: { A: "${WORD}" }')
  const first = await hashes(fields)
  const same = (others) => others.map((hash, index) => hash === first[index])
  expect(same(await hashes(fields, 'pear'))).toEqual([true, true])
  expect(same(await hashes(fields.replace('A:', 'B:')))).toEqual([true, false])
  expect(same(await hashes(fields.replace('/c', '/d')))).toEqual([false, false])
})

async function startApp(answer) {
  const app = createServer(answer)
  await once(app.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void app.close())
  return `http://127.0.0.1:${app.address().port}/`
}

const ORDER = '{"id":17,"code":"007","total":41.5,"paid":true,"note":null,"tags":["a","b"],"by":{"name":"Ren\\u00e9"}}'
const serveOrder = ({ url }, response) =>
  response.writeHead(Number(url.slice(1)) || 200).end(url === '/page' ? '<p>' : ORDER)

test.for([
  ['url: o, json: { id: 17, code: 007, total: 41.50, paid: true, note: null, tags: [a, b] }', 'true'],
  ['url: o, contains: rené, lacks: error', 'true'],
  ['url: 404, status: 404', 'true'],
  ['url: o, json: { code: 7 }', 'json.code is "007", not "7"'],
  ['url: o, json: { id: 17, by: null }', 'json.by is {"name":"René"}, not null'],
  ['url: o, json: { tags: [a] }', 'json.tags has a length of 2, not 1'],
  ['url: o, json: { by: { age: 3 } }', 'json.by.age is missing'],
  ['url: o, lacks: PAID', 'answered 200 with "PAID"'],
  ['url: 404, lacks: error', 'answered 404, and not 200'],
  ['url: o, status: 404', 'answered 200, and not 404'],
  ['url: 401, lacks: error', /^Error.*answered 401, so nothing was checked.*--storage-state/],
  ['url: page, json: { id: 17 }', /^Error.*with no JSON/],
])('the check { %s } gives %s', async ([fields, verdict], { workspace }) => {
  const { check } = await load(workspace, `check: { ${fields} }`, { url: await startApp(serveOrder) })
  expect(await check().then(String, String)).toMatch(verdict === 'true' ? /^true$/ : verdict)
})

test('a check must fail before the cell, unless it is of what stays unchanged', async ({ workspace }) => {
  const url = await startApp(serveOrder)
  const before = async (fields) => (await load(workspace, `check: { url: o, ${fields} }`, { url })).precheck()
  await expect(before('contains: paid')).rejects.toThrow('passes before anything is done')
  await expect(before('lacks: paid, unchanged: true')).rejects.toThrow('fails before anything is done')
  await expect(before('contains: paid, unchanged: true')).resolves.toBeUndefined()
})

test("a reset is a POST with the saved login's cookies, and must succeed", async ({ workspace }) => {
  const heard = []
  const url = await startApp((request, response) => {
    heard.push([request.method, request.headers.cookie, request.headers['content-type']])
    serveOrder(request, response)
  })
  workspace.write('login.json', JSON.stringify({ cookies: [{ name: 's', value: '1', domain: '127.0.0.1' }] }))
  const send = async (reset) =>
    (
      await load(workspace, `expect: { text: a }\nreset: ${reset}`, { url, WIREBENCH_STORAGE_STATE: 'login.json' })
    ).reset()
  await send("{ url: /r, method: put, body: '{}' }")
  await expect(send('/404')).rejects.toThrow('answered 404, so nothing was reset')
  expect(heard).toEqual([
    ['PUT', 's=1', 'application/json'],
    ['POST', 's=1', undefined],
  ])
})

test('the manual names all that a page and a view can do', () => {
  const manual = readFileSync(join(ROOT, 'docs/reference/playbooks.md'), 'utf8')
  const names = [Driver.prototype, View.prototype, new View({ nodes: [] })].flatMap(Object.getOwnPropertyNames)
  expect(names.filter((name) => !new RegExp(`\`${name}[(\`]`).test(manual))).toEqual(['constructor', 'constructor'])
})
