import { setTimeout as sleep } from 'node:timers/promises'
import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { View } from '../../../fixtures/playbook/view.ts'
import { ON_PAGE } from '../../../fixtures/sites/calibration/page.ts'
import { VIEWPORT } from '../../base/limits.ts'
import type { Verbs } from '../dialect.ts'
import { type Calibration, controlIn } from './calibration.ts'
import { type Guess, guesses, offersFor, type Slot, withSwitch } from './guess.ts'
import { plainClick, plainPress } from './learn-fields.ts'
import { asking, showsPage } from './shows.ts'
import type { Binding, Move } from './spec.ts'
import { MEANINGS } from './words.ts'

const STEP_PX = 300
const MOST_SCREENS = 8

export async function learnPress(calibration: Calibration): Promise<void> {
  const press = async (key: string): Promise<unknown> => {
    await calibration.toBench()
    calibration.site.seen = []
    return calibration.verbs.press?.(key)
  }
  await learnAction(calibration, 'press', ['key'], 'pressed Escape', () => press('Escape'))
  const { steps } = calibration.spec.moves.press ?? {}
  if (!steps) return
  const trial = async (): Promise<void> => {
    await press('ArrowLeft')
    await calibration.saw('pressed ArrowLeft')
  }
  for (const change of [{}, { keys: 'snake' }] as const)
    if (await calibration.keeps('press', steps, change, trial)) return
}

export async function learnPointing(calibration: Calibration): Promise<void> {
  await learnAction(calibration, 'hover', ['target'], 'hovered', async (verbs) => {
    const node = await calibration.find(ON_PAGE.hoverable)
    return verbs().hover?.(node)
  })
  await learnAction(calibration, 'drag', ['target', 'to'], 'dragged', async (verbs) => {
    const [from, to] = [await calibration.find(ON_PAGE.dragged), await calibration.find(ON_PAGE.dropZone)]
    return verbs().drag?.(from, to)
  })
}

/** `file` is as a cell would name it. */
export async function learnUpload(calibration: Calibration, file: string): Promise<void> {
  const click = plainClick(calibration)
  const direct = guesses(MEANINGS.upload, ['target', 'file'], calibration).map((guess) => [asking(guess)])
  const chosen = guesses(MEANINGS.upload, ['file'], calibration).map(({ step }) => [...click, step])
  const bindings = [...direct, ...chosen].slice(0, 3).map((steps) => ({ steps }))
  await calibration.learn('upload', bindings, async () => {
    const node = await calibration.find(ON_PAGE.file)
    await calibration.verbs.upload?.(node, file)
    const shows = showsPage(calibration)
    await calibration.saw('uploaded')
    return shows
  })
  calibration.doubt('upload', offersFor(MEANINGS.upload, calibration.offers))
}

export async function learnScroll(calibration: Calibration): Promise<void> {
  const [click, press] = [plainClick(calibration), plainPress(calibration)]
  const byKeys: Binding[] =
    click.length > 0 ? press.map((step) => ({ steps: [...click, { ...step, each: 'page' }] })) : []
  const tools = guesses(MEANINGS.scroll, ['target', 'distance'], calibration).slice(0, 2).map(scrollOf)
  await calibration.learn('scroll', [...tools, ...byKeys], async () => {
    const node = await calibration.find(ON_PAGE.scroller)
    const placeAfterStep = async (): Promise<string> => {
      calibration.site.seen = []
      await calibration.verbs.scroll?.(node, 1)
      return calibration.saw(/^scrolled [1-9]/)
    }
    const first = await placeAfterStep()
    if (calibration.spec.moves.scroll?.unit === undefined) return {}
    // The same call again moves nothing if its number is a place.
    const second = await placeAfterStep().catch(() => first)
    return second === first ? { absolute: true } : {}
  })
  calibration.doubt('scroll', [...byKeys, ...offersFor(MEANINGS.scroll, calibration.offers)])
}

/** Some servers give a reference only to what is on the screen. */
export async function learnScrollPage(calibration: Calibration): Promise<void> {
  const { site, spec } = calibration
  const reachesEnd = async (): Promise<boolean> =>
    controlIn(new View(await calibration.verbs.read()), ON_PAGE.farLink) !== undefined
  const look = (): Promise<unknown> => calibration.find(ON_PAGE.farLink)
  if (!spec.moves.click || !spec.looks.read || (await calibration.keeps('read', [spec.looks.read.step], {}, look)))
    return
  const screen = Math.round(0.8 * (site.window ?? VIEWPORT).height)
  const bindings = [
    ...guesses(MEANINGS.scroll, ['distance'], calibration).map((guess) => ({ ...scrollOf(guess), unit: screen })),
    ...plainPress(calibration).map((step): Binding => ({ steps: [{ ...step, each: 'page' }] })),
  ]
  await calibration.learn('scrollPage', bindings, async () => {
    await calibration.toBench()
    calibration.isAtBench = false
    for (let screens = 0; screens < MOST_SCREENS; screens++) {
      await calibration.verbs.scrollPage?.(1)
      if (await reachesEnd()) return
    }
    throw new Stuck('the end of the page never came into view')
  })
  calibration.doubt('scrollPage', bindings)
}

export async function learnWait(calibration: Calibration): Promise<void> {
  const { site } = calibration
  const bindings = guesses(MEANINGS.waitFor, ['text'], calibration)
    .filter(({ taken }) => /\b(text|phrase|string|words)/.test(`${taken.text?.name} ${taken.text?.about}`))
    .map(({ step }) => ({ steps: [step] }))
  await calibration.learn('waitFor', bindings.slice(0, 2), async () => {
    site.seen = []
    await calibration.verbs.open(`${site.url}?late`)
    calibration.forget()
    await calibration.verbs.waitFor?.(ON_PAGE.late)
    if (!site.seen.includes('late')) throw new Stuck('it answered before the text was there')
    return showsPage(calibration)
  })
}

export async function learnScreenshot(calibration: Calibration): Promise<void> {
  const candidates = guesses(MEANINGS.screenshot, [], calibration).slice(0, 2)
  const takes = (fullPage: boolean) => async (): Promise<void> => {
    await calibration.toBench()
    if (await calibration.verbs.screenshot?.({ fullPage })) return
    // Some agents can read a server's resources, which no dialect does.
    const isKept = /\b(resource|in memory)\b/i.test(calibration.answer.text)
    throw new Stuck(isKept ? 'it keeps its image as a resource' : 'it returned no image')
  }
  await calibration.learn(
    'screenshot',
    candidates.map(({ step }) => ({ steps: [step] })),
    takes(false),
  )
  const learned = candidates.find(({ step }) => step === calibration.spec.moves.screenshot?.steps[0])
  const whole = learned && withSwitch(learned, /\b(full|whole|entire) (scrollable )?(page|content)\b/)
  if (whole) await calibration.learn('fullScreenshot', [{ steps: [whole] }], takes(true))
  // A tool that answered, and gave no image, has nothing to give an agent either.
  const failed = calibration.dropped.filter(({ verb, why }) => verb === 'screenshot' && why !== 'it returned no image')
  calibration.doubt('screenshot', candidates.length > 0 ? failed : offersFor(MEANINGS.screenshot, calibration.offers))
}

export async function learnDialogs(calibration: Calibration): Promise<void> {
  const handlers = guesses(MEANINGS.dialog, ['yes'], calibration)
  const bindingsFor = (move: 'accept' | 'dismiss'): Binding[] =>
    [...handlers, ...guesses(MEANINGS[move], [], calibration)].slice(0, 2).map(({ step }) => ({ steps: [step] }))
  const answers = (yes: boolean) => async (): Promise<void> => {
    const { site } = calibration
    // The page asks twice, so that one click serves both answers.
    if (yes || !calibration.isAtBench) {
      const button = await calibration.find(ON_PAGE.dialogButton)
      await calibration.line.run(plainClick(calibration), calibration.line.at(button))
    }
    await calibration.saw('asking', 3)
    site.seen = site.seen.slice(site.seen.indexOf('asking') + 1)
    await sleep(300)
    // A server that answers dialogs unasked would seem to have obeyed.
    if (site.seen.includes(`answered ${yes}`) || site.seen.includes(`answered ${!yes}`))
      throw new Stuck('the server answered the dialog unasked')
    await calibration.verbs.answerDialog?.(yes)
    await calibration.saw(`answered ${yes}`)
  }
  const plausible = offersFor({ is: MEANINGS.dialog.is }, calibration.offers)
  if (plainClick(calibration).length > 0 && (await calibration.learn('accept', bindingsFor('accept'), answers(true))))
    await calibration.learn('dismiss', bindingsFor('dismiss'), answers(false))
  for (const move of ['accept', 'dismiss'] as const) calibration.doubt(move, [...plausible, ...bindingsFor(move)])
}

async function learnAction(
  calibration: Calibration,
  move: Move & keyof typeof MEANINGS,
  slots: Slot[],
  effect: string,
  act: (verbs: () => Verbs) => Promise<unknown>,
): Promise<void> {
  const bindings = guesses(MEANINGS[move], slots, calibration).map((guess) => ({ steps: [asking(guess)] }))
  await calibration.learn(move, bindings.slice(0, 3), async () => {
    calibration.site.seen = []
    await act(() => calibration.verbs)
    const shows = showsPage(calibration)
    await calibration.saw(effect)
    // Enter may send a form, and a server that does not wait after a click does not wait after that.
    return move === 'press' && calibration.spec.moves.click?.early ? { early: true } : shows
  })
  calibration.doubt(move, offersFor({ ...MEANINGS[move], named: undefined }, calibration.offers))
}

function scrollOf({ offer, step, taken }: Guess): Binding {
  const way = offer.parameters.find(({ choices }) => choices.includes('down'))
  const usual = taken.distance?.schema.default
  const args = {
    ...step.args,
    ...(way && taken.distance && { [way.key]: '{direction}', [taken.distance.key]: '{size:number}' }),
  }
  return { steps: [{ ...step, args }], unit: typeof usual === 'number' && usual > 0 ? usual : STEP_PX }
}
