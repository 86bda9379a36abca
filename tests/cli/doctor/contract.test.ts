import { expect, test } from 'vitest'
import { breachesOf, CONTRACT_HTML } from '../../../cli/doctor/contract.ts'
import { READERS } from '../../../setup/dialects/readers/table.ts'

const { nodes } = READERS.html.read(CONTRACT_HTML, 'css')
const VERBS = { click() {}, fill() {} }
const problemsOf = (shown, verbs = VERBS) => breachesOf({ nodes: shown }, verbs).map(({ problem }) => problem)
const changed = (role, change) => nodes.map((node) => (node.role === role ? { ...node, ...change } : node))

test('a faithful reading keeps the contract', () => {
  expect(problemsOf(nodes)).toEqual([])
})

test.for([
  [changed('link', { depth: undefined }), /^nodes\.\d+\.depth: /],
  [changed('link', { ref: undefined }), /^the link "Next" has no ref$/],
  [changed('link', { role: 'a' }), /^the role "a"$/],
  [changed('checkbox', { disabled: false }), /^no disabled checkbox/],
  [changed('combobox', { control: undefined }).filter(({ role }) => role !== 'option'), /looks like a text box$/],
  [nodes.filter(({ name }) => name !== '1'), /^no text "Page 1 of 50"$/],
  [nodes.filter(({ name }) => name !== 'Dunster'), /^no "Depot"/],
])('one fault is one breach: $1', ([shown, problem]) => {
  expect(problemsOf(shown)).toEqual([expect.stringMatching(problem)])
})

test('a dialect that acts on no node needs no references', () => {
  expect(
    problemsOf(
      nodes.map((node) => ({ ...node, ref: undefined })),
      {},
    ),
  ).toEqual([])
})
