import { expect, test } from 'vitest'
import { parseConfig } from '../../../setup/config/config-file.ts'
import { parseTasks } from '../../../setup/config/tasks-file.ts'
import { hearWarnings } from '../../support/warnings.ts'

const entries = (text, file = 'tasks.yaml') => parseTasks(text, file).map(({ entry }) => entry)
const task = (expectation) => `- id: a\n  prompt: Find it.\n  expect: ${expectation}\n`
const many = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n')

const CLEAN = { id: 'a', prompt: 'See http://h/*x*/.', expect: { code: '1.10' } }
const FIELDS = '"id": "a", "prompt": "See http://h/*x*/.", "expect": { "code": 1.10 }'

test.for([
  ['tasks.yaml', `tasks:\n  - { ${FIELDS} }`],
  ['tasks.yaml', `{ ${FIELDS}, url: }`],
  ['tasks.yaml', `---\n- { ${FIELDS} }\n-\n---\n`],
  ['tasks.yaml', `x-a: &a { id: z, expect: { code: 1.10 } }\ntasks:\n- id: a\n  <<: *a\n  prompt: ${CLEAN.prompt}`],
  ['tasks.json', `{ "$schema": "x", "tasks": [{ ${FIELDS} }] }`],
  ['tasks.json', `/* mine,\n all: mine */ [{ ${FIELDS} /* one */ }]`],
  ['tasks.json', `[{ ${FIELDS}, // it's: this\n}, ] // the end`],
  ['tasks.json', `// single quotes\n[{ ${FIELDS.replaceAll('"', "'")} }]`],
  ['tasks', `[{ ${FIELDS} } // one\n]`],
])('%s holding %j gives the clean task', ([file, text]) => {
  const heard = hearWarnings()
  expect(entries(text, file)).toEqual([CLEAN])
  expect(heard()).toBe('')
})

test('a Hermes task may be called tasks, and a key beside a list of tasks gets a word', () => {
  const heard = hearWarnings()
  expect(entries('tasks: { prompt: p, oracle_any: [x] }')).toMatchObject([{ id: 'tasks' }])
  entries(`url: http://h/\ntasks: [{ ${FIELDS} }]`)
  expect(heard()).toBe('tasks.yaml: only "tasks" is read, and not url.')
})

test.for([
  ['\n    regex: /^INV-\\d+$/i', { regex: '^INV-\\d+$' }],
  ['\n    regex: /^INV/', { regex: '^INV' }],
  ['\n    regex: /paid/i', { regex: 'paid' }],
  ['\n    regex: (?i)paid', { regex: 'paid' }],
  ['\n    regex: ^/orders/\\d+/$', { regex: '^/orders/\\d+/$' }],
  ['\n    regex: C:\\\\Apps', { regex: 'C:\\\\Apps' }],
  ['\n    regex: |\n      ^a$', { regex: '^a$' }],
  ['\n    code: |\n      AB-12', { code: 'AB-12' }],
  ['{\n    list: [\n      a, # one\n  ]\n  }', { list: ['a'] }],
  ['\n    list: [\n      a\n    ]\n  url: |\n    http://h', { list: ['a'] }],
  ['{ code: " AB-12 " }', { code: 'AB-12' }],
  ['{ text: "Paris, France" }', { text: 'Paris, France' }],
  ['\n    contains_all:\n    - >\n      red', { contains_all: ['red'] }],
])('expect: %j is read as it was meant', ([written, meant]) => {
  expect(entries(task(written))[0].expect).toEqual(meant)
})

test('the config file is read in the same way, and slashes that may be a path are kept with a word', () => {
  const heard = hearWarnings()
  const tasks = ['/^a$/i', '/orders/'].map((regex) => ({ id: 'a', prompt: 'p', expect: { regex } }))
  expect(parseConfig({ tasks }, '').tasks.map((entry) => entry.expect.regex)).toEqual(['^a$', '/orders/'])
  expect(heard()).toMatch(/^The regex \/orders\/ matches only an answer that holds its slashes[^\n]*$/)
})

test.for([
  [task('{ number: 1,234.50 }'), /:3: between { and }, a comma ends a value.*number with no commas/],
  [task('{ text: Paris, France }'), /:3: between { and }, a comma ends a value\. Put a text in quotes/],
  [task('\n    list: red, blue'), /:3: expect: list takes texts in square brackets, such as \[red, blue\]/],
  [task('\n    regex: [A-Z]'), /:3: expect: regex takes one pattern\. Put it in single quotes/],
  [task('{ unavailable: false }'), /:3: expect: unavailable takes true/],
  [task('{ number: }'), /:3: expect: has no value/],
  [task('{ text: a, note: b }'), /:3: expect: expected exactly one of/],
  [task('{ regex: "\\d+" }'), /:3: in double quotes a backslash starts an escape/],
  [task('{ regex: "\\bpaid" }'), /:3: expect\.regex: holds a backspace/],
  [task('\n    regex: \\Apaid\\Z'), /:4: expect\.regex: has \\A or \\Z/],
  [task('\n    regex: \\p{L}+'), /:4: expect\.regex: has a named class/],
  [task('\n    regex: /^a.b$/s'), /:4: expect\.regex: has the flag m or s/],
  [`tasks:\n${task('{ text: a }')}  ulr: x`, /:5: ulr: is unknown/],
  [`${task('{ text: a }')}---\n${task('{ text: a }')}`, /:4: a second document/],
  [task('{ text: a }').replace(': ', ':\u00A0'), /:1: this line has no-break spaces/],
  [`\`\`\`yaml\n${task('{ text: a }')}\`\`\``, /:1: this is the fence of a Markdown code block/],
  [']]', /:1: not valid YAML or JSON: /],
  [task('\n    code: #17'), /:4: YAML drops the rest of this line/],
  [task('\n    text: !new'), /:4: put quotes around a value that starts with !/],
  [task('\n    regex: [A-Z]+'), /:4: not valid YAML\. Put quotes around the whole/],
  [`- id: "a\n${task('{ text: a }')}`, /:2: .*Close the quote/],
  ['- &a [*a]', /:1: no anchor &a comes before this/],
  [
    `- &a0 [x]\n${many(40, (n) => `- &a${n + 1} [*a${n}, *a${n}]`)}`,
    /the aliases so far stand for over 33554432 bytes/,
  ],
])('%j is refused with its cause', ([text, message]) => {
  expect(() => entries(text)).toThrow(message)
})

test('an error in JSON with comments is told as one of JSON', () => {
  expect(() => entries('[ /* a: b */\n{ "id": "a" "prompt": "p" }]', 'a.json')).toThrow(
    'a.json:2: not valid JSON: comma expected',
  )
})

test('a bracket that is closed under its key leaves a block of text as it is', () => {
  const [{ prompt }] = entries('- id: a\n  prompt: |\n    Send [ # this\n    ]\n  expect: {\n    code: x\n  }')
  expect(prompt).toBe('Send [ # this\n]')
})

test('one anchor may serve every task', () => {
  const tasks = entries(many(500, (n) => `- { id: t${n}, prompt: p, expect: ${n ? '*e' : '&e { integer: 7 }'} }`))
  expect(tasks.map((entry) => entry.expect)).toEqual(Array(500).fill({ integer: 7 }))
})

test.for([
  ['tasks.yaml', '['],
  ['tasks.json', '['],
  ['tasks.json', '{"a":'],
  ['tasks.yaml', '- '],
  ['tasks.yaml', '? '],
])('%s of 4 MB of "%s" is refused at once', ([file, piece]) => {
  const text = piece.repeat(4e6 / piece.length)
  const before = process.cpuUsage()
  expect(() => entries(text, file)).toThrow(`${file as string}:1: is nested more than 64 levels deep`)
  expect(process.cpuUsage(before).user).toBeLessThan(2e6)
})

test('a Hermes file of 50,000 tasks is read, and each knows its line', () => {
  const text = `{${many(50_000, (n) => `"t${n}": { "prompt": "What is it?", "oracle_any": ["${n}"] },`)}}`
  const before = process.cpuUsage()
  expect(parseTasks(text, 'h.json').map((placed) => placed.where('prompt'))[49_999]).toBe('h.json:50000: t49999.prompt')
  expect(process.cpuUsage(before).user).toBeLessThan(15e6)
})
