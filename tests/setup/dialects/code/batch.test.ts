import { setTimeout as sleep } from 'node:timers/promises'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { attempt } from '../../../../fixtures/playbook/attempt.ts'
import { literal } from '../../../../setup/dialects/code/batch.ts'
import { playwrightCode } from '../../../../setup/dialects/code/playwright.ts'
import { play } from '../../../../setup/dialects/play.ts'
import { ToolFailure } from '../../../../setup/dialects/session.ts'
import { matchDialect } from '../../../../setup/dialects/table.ts'

const SNAPSHOT = '- textbox "Name" [ref=e1]\n- option "Red" [ref=e2]\n- button "Go" [ref=e3]'

/** What each call does, as the names of its steps. */
async function callsOf(playbook, { refuses, ...options } = {}) {
  const calls = []
  const call = async (_tool, { code }) => {
    calls.push(code.match(/(?<=\.)(goto|fill|click|once|waitForTimeout|ariaSnapshot)(?=\()/g).join(' '))
    if (code.includes(`${refuses}').click`))
      throw new ToolFailure('run', `locator.click: Timeout\n  - waiting for locator('aria-ref=${refuses}')`)
    return { text: `### Result\n${JSON.stringify(['http://site.test/', SNAPSHOT])}`, images: [] }
  }
  const { stop } = await play(
    { url: 'http://site.test/', playbook, dialect: playwrightCode },
    { tools: [], call },
    options,
  )
  return stop ? [...calls, stop.reason] : calls
}

async function sendForm(page) {
  await page.fill({ Name: 'Ada' })
  await page.click({ role: 'option', name: 'Red' })
  await page.submit('Go')
  return (await page.read()).text
}

test('a form is filled, sent and read in one call', async () => {
  expect(await callsOf(sendForm)).toEqual(['goto ariaSnapshot', 'fill click click ariaSnapshot'])
})

test('field by field, each field has a call and a look of its own', async () => {
  expect(await callsOf(sendForm, { perField: true })).toEqual([
    'goto ariaSnapshot',
    'fill ariaSnapshot',
    'click click ariaSnapshot',
  ])
})

test('what follows a button is written from a new look, and a last step is sent though nothing is read', async () => {
  const twice = (page) => page.submit('Go').then(() => page.submit('Go'))
  expect(await callsOf(twice)).toEqual(['goto ariaSnapshot', 'click ariaSnapshot', 'click'])
})

test('a pause in a playbook is kept between the steps that it parts, though they are sent later', async () => {
  const patient = async (page) => {
    await page.fill({ Name: 'Ada' })
    await sleep(100)
    await page.submit('Go')
    await sleep(100)
    await page.read()
    await sleep(100)
    await page.reread()
  }
  expect(await callsOf(patient)).toEqual([
    'goto ariaSnapshot',
    'fill waitForTimeout click waitForTimeout ariaSnapshot',
    'ariaSnapshot',
  ])
})

test('a held click that is refused fails where the playbook made it, and no step is sent twice', async () => {
  const either = async (page) => {
    await page.fill({ Name: 'Ada' })
    if (!(await attempt(page.click('Red')))) await page.fill({ Name: 'Red' })
    await page.submit('Go')
    await attempt(page.read())
  }
  const refused = ['goto ariaSnapshot', 'fill click click ariaSnapshot']
  expect(await callsOf(either, { refuses: 'e2' })).toEqual([...refused, 'fill click ariaSnapshot'])
  expect(await callsOf(either, { refuses: 'e3' })).toEqual([...refused, 'playbook_stuck'])
})

test('a dialog is answered ahead of the step that opens it, or not at all', async () => {
  const ahead = (page) => page.submit('Go').then(() => page.answerDialog(true))
  const late = (page) => page.read().then(() => page.answerDialog(true))
  expect(await callsOf(ahead)).toEqual(['goto ariaSnapshot', 'once click'])
  expect(await callsOf(late)).toEqual(['goto ariaSnapshot', 'unsupported'])
})

test.for(["O'Neil", 'say "hi"', 'C:\\', '\\"', "\\'); fail(); ('", 'two\nlines\u2028', '${x}`'])(
  '%j stays text in code',
  (text) => {
    expect(runInNewContext(literal(text))).toBe(text)
  },
)

test('a code dialect fits only a server that has no other tool', () => {
  const fit = (...names) =>
    matchDialect(
      names.map((name) => ({ name })),
      { config: {} },
    )?.id
  expect([fit('evaluate_script'), fit('evaluate_script', 'open_page')]).toEqual(['chrome-devtools-code', undefined])
})
