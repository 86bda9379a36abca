import { ON_PAGE } from '../../../fixtures/sites/calibration/page.ts'
import type { Calibration } from './calibration.ts'
import { bind, guesses, offersFor } from './guess.ts'
import type { Binding } from './spec.ts'
import { MEANINGS } from './words.ts'

/** Learns the verbs of a server that takes a whole form by its labels, and sends it by its button's name. */
export async function learnWholeForms(calibration: Calibration): Promise<void> {
  const { offers, site } = calibration
  const bindings = offersFor(MEANINGS.fill, offers).flatMap((offer): Binding[] => {
    const map = offer.parameters.find(
      ({ type, members, isRequired }) => type === 'object' && isRequired && members.length === 0,
    )
    const [rest] = bind({ ...offer, parameters: offer.parameters.filter((own) => own !== map) }, [], calibration)
    return map && rest ? [{ steps: [{ ...rest.step, args: { ...rest.step.args, [map.key]: '{values:object}' } }] }] : []
  })
  const fills = await calibration.learn('fillByLabel', bindings, async () => {
    await calibration.toBench()
    site.seen = []
    await calibration.verbs.fillByLabel?.({ [ON_PAGE.field]: 'mi', [ON_PAGE.select]: ON_PAGE.option })
    calibration.isAtBench = false
    await calibration.saw('melody=mi')
    await calibration.saw(`clef=${ON_PAGE.optionValue}`)
  })
  if (!fills) return calibration.doubt('fill', bindings)

  const senders = guesses(MEANINGS.submit, ['text'], calibration).map(({ step }) => ({ steps: [step] }))
  await calibration.learn('submit', senders, async () => {
    await calibration.toBench()
    calibration.isAtBench = false
    const early = await site.endsEarly(async () => calibration.verbs.submit?.(ON_PAGE.submit))
    await calibration.saw('loft')
    return early ? { early } : {}
  })
}
