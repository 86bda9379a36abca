import { View } from '../../../fixtures/playbook/view.ts'
import { ON_PAGE } from '../../../fixtures/sites/calibration/page.ts'
import type { Calibration } from './calibration.ts'
import { bind, guesses, offersFor } from './guess.ts'
import { renamed } from './slots.ts'
import { type Binding, isAssisted, type LearnedDialect, type Step } from './spec.ts'
import { anyOf, MEANINGS } from './words.ts'

const FRAME = anyOf('i?frame')
const ENTER = { is: anyOf('switch enter focus select use'), named: FRAME, not: anyOf('default main parent top list') }
const LEAVE = { is: anyOf('default main parent top leave exit') }

type Way = Partial<Pick<LearnedDialect, 'looks' | 'moves'>>

/** Learns to read a frame and to act in it, for a server whose look leaves frames empty. */
export async function learnFrames(calibration: Calibration): Promise<void> {
  const { offers, spec } = calibration
  const { reads, acts } = trialsOn(calibration, 'alcove')
  if (!spec.moves.click || (spec.looks.read && (await calibration.keeps('frame', [spec.looks.read.step], {}, reads))))
    return

  const [script] = spec.address === 'css' ? (spec.moves.evaluate?.steps ?? []) : []
  const byScript: Way = script ? { looks: { ...spec.looks, frame: { step: script, reader: 'script' } } } : {}
  const ways = [...bySwitching(calibration), ...byParameter(calibration).map((way) => ({ ...way, ...byScript }))]
  for (const { steps, ...way } of ways) if (await calibration.keeps('frame', steps, way, acts)) return
  if (script && isAssisted(spec)) await calibration.keeps('frame', [script], byScript, reads)
  // A tool that only lists or finds frames gives no way into one.
  const isInquiry = /^(list|find|get) /
  calibration.doubt('enterFrame', [
    ...ways,
    ...offers.filter(({ family, name, summary }) => FRAME.test(`${family} ${name}`) && !isInquiry.test(summary)),
  ])
}

/** Markup leaves out shadow roots. Our script shows them, which helps if the server's selectors reach into them. */
export async function learnShadowRoots(calibration: Calibration): Promise<void> {
  const { looks, moves, address } = calibration.spec
  const [script] = moves.evaluate?.steps ?? []
  if (!script || !moves.click || address !== 'css' || looks.read?.reader !== 'html') return
  const { acts } = trialsOn(calibration, 'cabinet')
  await calibration.keeps(
    'shadow root',
    [script],
    { looks: { ...looks, shadow: { step: script, reader: 'script' } } },
    acts,
  )
}

/** On a page that holds its form in a frame or a shadow root. */
function trialsOn(calibration: Calibration, page: string): Record<'reads' | 'acts', () => Promise<unknown>> {
  const view = async (): Promise<View> => {
    calibration.isAtBench = false
    calibration.site.seen = []
    await calibration.verbs.open(calibration.site.urlOf(page))
    return new View(await calibration.verbs.read())
  }
  return {
    reads: async () => (await view()).get({ role: 'button', name: ON_PAGE.framedButton }),
    async acts() {
      const shown = await view()
      const node = shown.get({ role: 'textbox', name: ON_PAGE.framedField })
      await calibration.verbs.fill?.([{ node, value: 'fa', isSelect: false }])
      await calibration.verbs.click?.(shown.get({ role: 'button', name: ON_PAGE.framedButton }))
      await calibration.saw('chimed fa')
    },
  }
}

/** The server is switched into the frame, where all its tools work, and back. */
function bySwitching({ offers, address, handle, spec }: Calibration): (Way & { steps: Step[] })[] {
  const known = { address, handle, offers: offers.filter(({ family, name }) => FRAME.test(`${family} ${name}`)) }
  const [leave] = guesses(LEAVE, [], known)
  if (!leave) return []
  // The role of an element shuns a parameter that speaks of frames, as this one is bound to.
  const unframed = known.offers.map((offer) => ({
    ...offer,
    parameters: offer.parameters.map((own) => ({
      ...own,
      name: own.name.replace(FRAME, 'element'),
      about: own.about.replace(FRAME, 'element'),
    })),
  }))
  return guesses(ENTER, ['target'], { ...known, offers: unframed })
    .slice(0, 2)
    .map(({ step }) => {
      const enter = renamed(step, 'target', 'frame')
      const moves = { ...spec.moves, enterFrame: { steps: [enter] }, leaveFrame: { steps: [leave.step] } }
      return { steps: [enter, leave.step], moves }
    })
}

/** A click and a fill each take the frame beside the element. */
function byParameter(calibration: Calibration): (Way & { steps: Step[] })[] {
  const { offers, spec } = calibration
  const framed = (move: 'click' | 'fill'): Binding | undefined => {
    const [step] = offersFor({ is: MEANINGS[move].is }, offers).flatMap((offer) => {
      const frame = offer.parameters.find(({ name, type }) => type === 'string' && FRAME.test(name))
      const parameters = offer.parameters.filter((own) => own !== frame)
      const [guess] = bind({ ...offer, parameters }, move === 'fill' ? ['target', 'text'] : ['target'], calibration)
      return frame && guess ? [{ ...guess.step, args: { ...guess.step.args, [frame.key]: '{frame}' } }] : []
    })
    const binding = spec.moves[move]
    return binding && step && { ...binding, inFrame: [step] }
  }
  const [click, fill] = [framed('click'), framed('fill')]
  if (!click?.inFrame || !fill?.inFrame) return []
  return [{ steps: [...fill.inFrame, ...click.inFrame], moves: { ...spec.moves, click, fill } }]
}
