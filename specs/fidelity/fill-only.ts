import type { z } from 'zod'
import { PRACTICE_FORMS, practicePage } from '../../fixtures/sites/fidelity/practice-forms.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import { poll } from '../../setup/base/poll.ts'
import type { Verbs } from '../../setup/dialects/dialect.ts'
import { Driver } from '../../setup/dialects/driver.ts'
import { Unsupported } from '../../setup/dialects/session.ts'
import { heldSchema } from './evidence.ts'
import type { ExerciseOf, FidelityPlan } from './plan-schema.ts'
import type { Recorder } from './recorder.ts'

const WAIT_MS = 20_000

/** Stops even a stack that presses Enter of its own accord. */
const FORBID_SUBMITTING = `addEventListener('submit', (event) => { event.preventDefault(); event.stopImmediatePropagation() }, true)`

export async function planForms(
  isLive: boolean,
  forms = PRACTICE_FORMS,
): Promise<{ probes: ExerciseOf<'form'>[]; leftOut: NonNullable<FidelityPlan['forms_left_out']> }> {
  const asked = await Promise.all(
    forms.map(async (form) => ({ ...form, reason: isLive && (await whyUnreached(form.url)) })),
  )
  return {
    probes: asked
      .filter(({ reason }) => !reason)
      .map(({ name, url, fields }) => ({
        kind: 'form',
        id: `${isLive ? 'live' : 'local'}-${name}`,
        url: isLive ? url : null,
        fields: fields.map(({ label, selector, value, possible }) => ({ label, selector, value, possible })),
      })),
    leftOut: asked.flatMap(({ url, reason }) => (reason ? { url, reason } : [])),
  }
}

/** Fills each field by itself, so that each has its own claim, and then reads them all back. */
export function fillOnly(recorder: Recorder, { id, url, fields }: ExerciseOf<'form'>): Promise<void> {
  const local = PRACTICE_FORMS.find(({ name }) => id === `local-${name}`)
  if (local) recorder.site.app.get('/', (c) => c.html(practicePage(local)))
  const readBack = `${JSON.stringify(fields.map(({ selector }) => selector))}.map((selector) => document.querySelector(selector)).map((field) => field && (/^(checkbox|radio)$/.test(field.type) ? field.checked : (field.selectedOptions?.[0]?.text ?? field.value)))`
  const filling = recorder.withVerbs(async (verbs) => {
    const page = new Driver(verbs, { looksPastFailedOpen: true })
    await page.open(url ?? recorder.url)
    const isDrawn = async (): Promise<true | undefined> =>
      (await valuesOf(readBack, verbs)).some((value) => value !== null) || undefined
    if (!(await poll(isDrawn, { signal: recorder.signal, timeoutMs: url ? WAIT_MS : 0, everyMs: 500 })))
      return recorder.decline('act', id, 'the page has none of the fields that it is known by')
    await valuesOf(`[(${FORBID_SUBMITTING}, true)]`, verbs)
    await page.reread()
    for (const { label, value } of fields) {
      await recorder.step('act', label, async () => {
        await page.fill({ [label]: value })
        await verbs.sendHeld?.()
      })
    }
    recorder.file.held = await valuesOf(readBack, verbs)
  })
  return filling.catch((error: unknown) => {
    if (!(error instanceof Unsupported)) throw error
    return recorder.decline('act', id, error.message)
  })
}

/** Each server quotes a value in its own way, and some repeat the script. Encoded, it needs no quoting. */
async function valuesOf(expression: string, verbs: Verbs): Promise<z.infer<typeof heldSchema>> {
  if (!verbs.evaluate) throw new Unsupported('the stack has no way to run a script, and so to read a field back')
  const answer = await verbs.evaluate(
    `'fields-' + 'held:' + encodeURIComponent(JSON.stringify(${expression})).replaceAll("'", '%27') + ':end'`,
  )
  const encoded = /fields-held:([^:]*):end/.exec(answer)?.[1]
  if (!encoded) throw new Error("the stack's answer to a script did not hold the script's value")
  return heldSchema.parse(JSON.parse(decodeURIComponent(encoded)))
}

function whyUnreached(url: string): Promise<string | undefined> {
  return fetch(url, { signal: AbortSignal.timeout(WAIT_MS) }).then(
    async ({ ok, status, body }) => {
      await body?.cancel()
      return ok ? undefined : `it answered HTTP ${status}`
    },
    (error: Error) => `it cannot be reached (${messageOf(error.cause ?? error)})`,
  )
}
