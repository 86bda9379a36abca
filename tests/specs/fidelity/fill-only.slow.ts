import { expect, onTestFinished } from 'vitest'
import { startFixtureServer } from '../../../fixtures/server.ts'
import { PRACTICE_FORMS, practicePage } from '../../../fixtures/sites/fidelity/practice-forms.ts'
import { practiceText } from '../../../reporters/fidelity/practice-forms.ts'
import { sealCell } from '../../../setup/evidence/cell-folder.ts'
import { planForms } from '../../../specs/fidelity/fill-only.ts'
import { measureExercise } from '../../../specs/fidelity/measure.ts'
import { scoreExercise } from '../../../specs/fidelity/scoring/score.ts'
import { paperStack } from '../../support/stacks.ts'
import { test } from '../../support/workspace.ts'

async function outcomesOf(workspace, exercise, stack = 'playwright') {
  const settings = await workspace.settings({ AGENTIC_STACKS: stack })
  const files = await measureExercise(stack, exercise, settings, new AbortController().signal)
  const { error, fields } = scoreExercise(
    exercise,
    sealCell(workspace.path('run'), exercise.id, files, '', settings.secrets),
    {},
  )
  expect(error).toBeNull()
  return fields.map(({ outcome, reason, held }) =>
    outcome === 'false_claim' ? `false claim: ${held}` : (outcome ?? reason),
  )
}

test('fields that take their value are ok, and those that the stack refuses are flagged', async ({ workspace }) => {
  const [selenium] = (await planForms(false)).probes
  expect(await outcomesOf(workspace, selenium)).toEqual(['ok', 'ok', 'ok', 'ok', 'ok', 'ok', 'flagged', 'flagged'])
})

test('on another site a cut value is a false claim, a changed field is not judged, and nothing is sent', async ({
  workspace,
}) => {
  const server = await startFixtureServer()
  onTestFinished(() => server.close())
  const site = server.mount('far')
  const form = PRACTICE_FORMS.find(({ name }) => name === 'demoqa')
  const page = String(await practicePage(form))
    .replace('id=lastName', '')
    .replace('Current Address', 'Notes')
  site.app.get('/', (c) => c.html(`${page}<script>oninput = () => document.forms[0].requestSubmit()</script>`))

  const gone = { ...form, url: `${server.origin}/gone/` }
  const { probes, leftOut } = await planForms(true, [{ ...form, url: `${server.origin}/far/` }, gone])
  expect(leftOut).toEqual([{ url: gone.url, reason: 'it answered HTTP 404' }])
  expect(probes).toHaveLength(1)
  expect(await outcomesOf(workspace, probes[0])).toEqual([
    'ok',
    'the page no longer has this field',
    'ok',
    'false claim: 4420794601',
    'the page shows no field "Current Address"',
  ])
  expect(new Set(site.events.map(({ path }) => path))).toEqual(new Set(['/far/']))
})

test('a field that is not judged counts in no rate, and a site that is left out is named', () => {
  const field = { form: 'f', label: 'Name', wanted: 'Ada', held: 'A', reason: null }
  const practice_fields = ['ok', 'ok', 'ok', 'flagged', 'flagged', null, 'false_claim'].map((outcome) => ({
    ...field,
    outcome,
  }))
  const text = practiceText({
    stacks: [{ id: 'one', practice_fields }],
    forms_left_out: [{ url: 'http://gone.test/', reason: 'it is down' }],
  })
  expect(text).toMatch(/one +3 +2 +1 +1 of 6/)
  expect(text).toContain('one on f claims to have set Name to "Ada", and it holds "A".')
  expect(text).toContain('http://gone.test/ is left out: it is down.')
})

test('a stack that runs no scripts is not judged', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack('paper')] })
  const outcomes = await outcomesOf(workspace, (await planForms(false)).probes[0], 'paper')
  expect([...new Set(outcomes)]).toEqual([expect.stringContaining('no tool "browser_evaluate"')])
})
