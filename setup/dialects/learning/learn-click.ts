import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { View } from '../../../fixtures/playbook/view.ts'
import { ON_PAGE } from '../../../fixtures/sites/calibration/page.ts'
import type { Calibration } from './calibration.ts'
import { type Guess, guesses, takes } from './guess.ts'
import type { Reading } from './learn-looks.ts'
import { asking, showsPage } from './shows.ts'
import { MEANINGS } from './words.ts'

const MOST_TRIALS = 6

/** Finds a way to read whose addresses the server's click takes. The two can only be tried together. */
export async function learnClick(calibration: Calibration, readings: Reading[]): Promise<Reading | undefined> {
  const { offers, handle, site } = calibration
  const usable = readings.filter(({ page }) => new View(page).find({ name: ON_PAGE.link })?.ref)
  // The best reading for each kind of address stands for the rest, unless those come from another tool.
  const best = usable.filter(
    ({ address }, index) => usable.slice(0, index).filter((own) => own.address === address).length < 2,
  )
  const trials = best.flatMap((reading) =>
    guesses(MEANINGS.click, ['target'], { offers, handle, address: reading.address })
      .slice(0, 2)
      .flatMap((guess, rank) => prefixesOf(guess, reading).map((prefix) => ({ reading, guess, prefix, rank }))),
  )
  const doubtOf = ({ reading, guess: { taken, offer }, rank }: (typeof trials)[number]): number =>
    rank + (taken.target && takes(taken.target, offer, reading.address) ? 0 : 2)

  for (const { reading, guess, prefix } of trials.sort((a, b) => doubtOf(a) - doubtOf(b)).slice(0, MOST_TRIALS)) {
    const steps = [asking(guess)]
    const { address, looks, score } = reading
    const change = { address, looks, ...(prefix && { prefix }), moves: { ...calibration.spec.moves, click: { steps } } }
    const trial = async (): Promise<void> => {
      calibration.forget()
      calibration.wholeScore = score
      const link = await calibration.find(ON_PAGE.link)
      calibration.isAtBench = false
      const early = await site.endsEarly(async () => calibration.verbs.click?.(link))
      await calibration.saw('loft')
      calibration.amend('click', { steps, ...(early && { early }) })
    }
    if (!(await calibration.keeps(`click by ${address}`, steps, change, trial))) continue
    await learnWhatFollows(calibration, guess)
    return reading
  }
  return undefined
}

/** Whether a click's answer shows the page, or else how to wait for the page that it leads to. */
async function learnWhatFollows(calibration: Calibration, guess: Guess): Promise<void> {
  const { site, spec } = calibration
  const { click, open } = spec.moves
  const showed = !click?.early && calibration.answer.text.includes(ON_PAGE.loft)
  const trial = async (): Promise<{ shows?: boolean }> => {
    const button = await calibration.find(ON_PAGE.button)
    await calibration.verbs.click?.(button)
    const shows = showed ? showsPage(calibration) : {}
    await calibration.saw('clicked')
    return shows
  }
  if (click && site.hasRunScript) calibration.clicksControls = await calibration.learn('click', [click], trial)
  if (!calibration.spec.moves.click?.shows) calibration.amend('click', { ...click, steps: [guess.step] })
  if (!click?.early && !open?.early) return

  const waits = guesses(MEANINGS.waitFor, [], calibration).filter(({ offer }) => /\bload/.test(offer.about))
  await calibration.learn(
    'awaitLoad',
    waits.slice(0, 2).map(({ step }) => ({ steps: [step] })),
    async () => {
      const link = await calibration.find(ON_PAGE.link)
      calibration.isAtBench = false
      const early = await site.endsEarly(async () => {
        await (click?.early ? calibration.verbs.click?.(link) : calibration.verbs.open(site.url))
        await calibration.saw(/^(loft|bench)$/)
        await calibration.line.run(calibration.spec.moves.awaitLoad?.steps ?? [])
      })
      if (early) throw new Stuck('it answered before the page had loaded')
    },
  )
}

function prefixesOf({ offer }: Guess, { address, page }: Reading): string[] {
  const isBare = !page.nodes.some(({ ref }) => ref?.startsWith('@'))
  if (address === 'text' && !/\b(visible|its|by) (text|label|name)\b/.test(offer.about)) return ['', 'text=']
  return address === 'ref' && isBare && /@(ref|e\d)/.test(offer.about) ? ['@', ''] : ['']
}
