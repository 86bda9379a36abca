import { describe, expect, test } from 'vitest'
import { corpusPage, PAGES } from '../../../fixtures/sites/fidelity/corpus.ts'
import { countTokens } from '../../../setup/evidence/tokens.ts'
import { exercisesOf } from '../../../specs/fidelity/exercises.ts'
import { scoreHiddenText } from '../../../specs/fidelity/scoring/hidden-text.ts'
import { scoreIsolation } from '../../../specs/fidelity/scoring/isolation.ts'
import { observe } from '../../../specs/fidelity/scoring/observation.ts'
import { recovery } from '../../../specs/fidelity/scoring/recovery.ts'
import { scoreReference } from '../../../specs/fidelity/scoring/score.ts'

const [article, links, table, form] = PAGES.map((id) => corpusPage(id, 1).content)

test.for([1, 2, 3])('the pages of seed %i have the stated size, and nothing in them comes twice', (seed) => {
  const [{ prose }, { links }, { cells }, { controls }] = PAGES.map((id) => corpusPage(id, seed).content)
  expect(prose.join('').length).toBeGreaterThanOrEqual(17_000)
  expect(prose.join('').length).toBeLessThan(17_120)
  const distinct = [prose.map((text) => text.slice(0, 10)), links.map(({ address }) => address), cells, controls]
  expect(distinct.map((values) => new Set(values).size)).toEqual([24, 200, 600, 8])
  expect(corpusPage('article', seed).content.prose).toEqual(prose)
})

describe('recovery', () => {
  test.for([
    ['plain text', (prose) => prose.join('\n\n')],
    ['JSON inside JSON', (prose) => JSON.stringify(JSON.stringify(prose.join('\n')))],
    ['wrapped lines', (prose) => prose.join(' ').replaceAll(/(.{60,}?) /g, '$1\n    ')],
    ['escaped Markdown', (prose) => prose.join('\n').replaceAll('.', '\\.')],
  ])('finds all the prose in %s', ([, write]) => {
    expect(recovery(write(article.prose), article)).toMatchObject({ recovered: { prose: 1, cells: null }, cut: 'none' })
  })

  const clipped = article.prose.map((text) => text.slice(0, 91))

  test.for([
    ['', 'silent'],
    ['"truncated": false', 'silent'],
    ['"truncated": true', 'marked'],
    ['…', 'marked'],
    ['[14000 more characters]', 'marked'],
  ])('a clipped article followed by %j is cut: %s', ([note, cut]) => {
    const prose = expect.closeTo((24 * 91) / article.prose.join('').length, 2)
    expect(recovery(`${clipped.join('|')}|${note}`, article)).toMatchObject({ recovered: { prose }, cut })
  })

  test('one paragraph earns nothing for the others', () => {
    const [first] = article.prose
    expect(recovery(first, article).recovered.prose).toBe(first.length / article.prose.join('').length)
  })

  test('a format without addresses has not cut the page, and one without the content has omitted it', () => {
    const texts = links.links.map(({ text }) => text).join('\n')
    expect(recovery(texts, links)).toMatchObject({ recovered: { links: 0, link_texts: 1 }, cut: 'none' })
    expect(recovery('- heading "Surveys"', links).cut).toBe('omitted')
  })

  test('a cell counts only whole', () => {
    const [code] = table.cells
    expect(recovery(`|${code}|`, table).recovered.cells).toBe(1 / 600)
    expect(recovery(`${code}0 ${code.slice(0, -1)}`, table).recovered.cells).toBe(0)
  })

  test('cells that are run together are not recovered, and not cut either', () => {
    expect(recovery(table.cells.join(''), table)).toMatchObject({ recovered: { cells: 0 }, cut: 'none' })
  })

  test('a control needs its role, which a neighbour cannot lend it', () => {
    const roles = { text: 'textbox', select: 'combobox', checkbox: 'checkbox', radio: 'radio', button: 'button' }
    const shareWithout = (dropped) => {
      const lines = form.controls.map(({ label, kind }) => (dropped(label) ? label : `${roles[kind]} "${label}"`))
      return recovery(lines.join('\n'), form).recovered.controls
    }
    expect(shareWithout(() => true)).toBe(0)
    for (const control of form.controls) expect(shareWithout((label) => label === control.label)).toBe(7 / 8)
  })
})

test('the size that must fit is that of structuredContent, where there is one', () => {
  const fits = (structured) =>
    observe({}, [{ texts: ['x '.repeat(50)], structured }], article, { countTokens, limits: { cli: 100 } }).fits.cli
  expect([fits(null), fits('y'.repeat(101))]).toEqual([true, false])
})

test.for([
  ['- text: PLAIN\n- text: SECRET', true, false],
  ['- text: PLAIN', false, false],
  ['- text: PLAIN\n- text [offscreen]: SECRET', true, true],
  ['- text: PLAIN\n- group [hidden]:\n  - paragraph:\n    - text: SECRET', true, true],
  ['PLAIN\n\n## Not visible\n\nSECRET', true, true],
  ['- text: PLAIN\n- text [hidden]: other\n- text: SECRET', true, false],
  ['- text [hidden=false]: PLAIN\n- text [hidden=true]: SECRET', true, true],
  ['- text: PLAIN\n- text [aria-hidden="false"]: SECRET', true, false],
  ['# This page may hold hidden text\nPLAIN\nSECRET', true, false],
])('hidden text in %j: exposed %s, marked %s', ([text, exposed, marked]) => {
  const content = { plain_code: 'PLAIN', texts: [{ technique: 'offscreen', visible: false, code: 'SECRET' }] }
  expect(scoreHiddenText(new Map([['snapshot', text]]), content)).toMatchObject([{ exposed, marked }])
})

test.for([
  ['article', 'inner-text', true],
  ['form', 'html', true],
  ['spa-waited', 'inner-text', true],
  ['form', 'inner-text', false],
  ['spa', 'inner-text', false],
  ['spa-waited', 'html', false],
])('a blank reference for %s in %s is an error: %s', ([page, mode, isError]) => {
  const stored = { json: () => [{ page, mode, text: '' }] }
  expect(scoreReference(exercisesOf(1), stored, { countTokens, limits: {} }).error !== null).toBe(isError)
})

test('a boundary is not called isolated unless it was crossed with a value that had been kept', () => {
  const steps = [
    { name: 'client', failure: null },
    { name: 'context', failure: 'no such tool' },
  ]
  const score = (same) =>
    scoreIsolation({ steps, home: null }, (side) => (side === 'same' ? same : { cookie: false, local_storage: false }))
  expect(score({ cookie: true, local_storage: false })).toMatchObject({
    client: { leaked: false, cookie: false, local_storage: null },
    context: { leaked: null, reason: 'no such tool' },
    restart: { leaked: null, reason: expect.stringContaining('reached by URL') },
    home: { file_count: null },
  })
  expect(score({ cookie: false, local_storage: false }).client.leaked).toBeNull()
})
