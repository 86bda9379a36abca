import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { View } from '../../../fixtures/playbook/view.ts'
import { parseAgentBrowserSnapshot } from '../../../setup/dialects/readers/agent-browser-snapshot.ts'
import { parseAriaSnapshot } from '../../../setup/dialects/readers/aria-snapshot.ts'
import { dateKeys } from '../../../setup/dialects/date-keys.ts'
import { parseDevtoolsSnapshot } from '../../../setup/dialects/readers/devtools-snapshot.ts'

const DATA = join(import.meta.dirname, 'data')
const PARSERS = {
  playwright: parseAriaSnapshot,
  'chrome-devtools': (text) => parseDevtoolsSnapshot(text)?.nodes ?? [],
  'agent-browser': parseAgentBrowserSnapshot,
}

// Each file is a real server's whole answer on data/page.html.
describe.for(readdirSync(DATA).filter((name) => name.endsWith('.txt')))('%s', (file) => {
  const parse = PARSERS[file.replace(/-[\d.]+txt$/, '')]
  const view = new View({ nodes: parse(readFileSync(join(DATA, file), 'utf8')) })

  test('text survives its quoting', () => {
    expect(view.get({ role: 'heading' }).name).toBe(`Say "hi": it's \\ fine`)
    expect(view.lines).toContain('Text with "quotes" [ref=e99] and a colon: here')
    expect(view.lines).toContain('Press "Save" required fields first')
    expect(view.nodes.map(({ ref }) => ref)).not.toContain('e99')
    expect(view.lines).toContain('An item')
    expect(view.after('UPC')).toBe('0042')
    expect(view.get({ role: 'img' }).name).toBe('A cover')
  })

  test('links have a name, a reference and an address', () => {
    expect(view.all({ role: 'link' })).toMatchObject([
      { name: 'Next: “page” £5', ref: expect.any(String), url: expect.stringMatching(/\/next\?a=1&b=\[2\]$/) },
      { name: '/docs/', ref: expect.any(String), url: expect.stringMatching(/\/docs\/$/) },
    ])
  })

  test('controls have their state and value', () => {
    expect(view.all({ role: 'checkbox' }).map(({ name, checked }) => [name, checked])).toEqual([
      ['Ticked', true],
      ['Clear', undefined],
    ])
    expect(view.nodes.filter(({ disabled }) => disabled)).toMatchObject([{ role: 'radio', name: 'Off limits' }])
    expect(view.get({ name: 'Name' }).value).toBe(`Ann "Nan" O'Neil: 2`)
    expect(view.get({ name: 'Notes' }).value).toMatch(/^one\stwo$/)
    expect(view.get({ name: 'When' })).toMatchObject({ role: 'textbox', ref: expect.any(String) })
    const options = view.inside(view.get({ name: 'Size' })).filter(({ role }) => role === 'option')
    expect(options.map(({ name, selected }) => [name, selected])).toEqual([
      ['a: b', undefined],
      ['Large', true],
    ])
    expect(view.inside(view.get({ role: 'iframe' })).at(-1)).toMatchObject({ role: 'button', name: 'Inside' })
  })
})

describe.for(Object.entries(PARSERS))('%s, on hostile text', ([, parse]) => {
  const STARTS = ['- link ', '- link "', '- \'link "', '- link /', '- textbox: ', 'uid=1 link "', 'uid=1 link "a" ']
  const UNITS = ['a', ' ', '"', '\\', "''", ':', '/', '[', ']', '\n', '" a', '" a="', ' a', '/ [', '\n- /url: x']

  test('a line of 300,000 characters is no trouble', () => {
    for (const start of STARTS) {
      for (const unit of UNITS) {
        const text = `${start}${unit.repeat(300_000 / unit.length)}!`
        // The limit only turns a hang into a failure: a quadratic parser needs minutes, and these need milliseconds.
        const nodes = runInNewContext('parse(text)', { parse, text }, { timeout: 10_000 })
        expect(nodes.length).toBeLessThanOrEqual(1)
      }
    }
  })

  test('whatever arrives, nodes come out whole', () => {
    const text = fc.string({
      unit: fc.constantFrom(...STARTS, ...UNITS, '\n  ', 'constructor', 'ref=e1'),
      size: 'medium',
    })
    return fc.assert(
      fc.property(text, (sample) =>
        parse(sample).every(
          ({ role, name, depth }) => typeof role === 'string' && typeof name === 'string' && depth >= 0,
        ),
      ),
    )
  })
})

test.for([
  ['2031-03-04', 'Month Day Year', '03042031'],
  ['2031-03-04', 'Year Month Day', '2031Tab0304'],
  ['00:05', 'Hours Minutes AM/PM', '1205A'],
  ['12:30', 'Hours Minutes AM/PM', '1230P'],
  ['15:45', 'Hours Minutes', '1545'],
  ['2031-03-04T15:45', 'Month Day Year Hours Minutes AM/PM', '03042031Tab0345P'],
])('%s is keyed into %s', ([iso, names, keys]) => {
  const segments = names.split(' ').map((name) => ({ role: 'spinbutton', name: `${name} When`, depth: 0 }))
  expect(dateKeys(iso, segments).join('')).toBe(keys)
})

test('a value that does not fit a date input leaves the playbook stuck', () => {
  expect(() => dateKeys('soon', [{ role: 'spinbutton', name: 'Month', depth: 0 }])).toThrow('"soon" gives nothing')
})
