import { attempt } from '../../../fixtures/playbook/attempt.ts'
import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { View } from '../../../fixtures/playbook/view.ts'
import { ON_PAGE } from '../../../fixtures/sites/calibration/page.ts'
import { poll } from '../../base/poll.ts'
import type { Calibration } from './calibration.ts'
import { type Guess, guesses, type Known, type Slot } from './guess.ts'
import { isOwnContext } from './learn-open.ts'
import { patienceFor } from './patience.ts'
import type { Binding } from './spec.ts'
import { anyOf, MEANINGS } from './words.ts'

const TABS = anyOf('tab page window')

/** Learns to follow a link into a new tab. It leaves that tab open, so it comes late. */
export async function learnTabs(calibration: Calibration): Promise<void> {
  if (!calibration.spec.moves.click) return
  const about = (meaning: 'listTabs' | 'switchTab', slots: Slot[], known: Known): Guess[] =>
    guesses(MEANINGS[meaning], slots, known).filter(({ offer }) =>
      TABS.test(`${offer.family} ${offer.name} ${offer.summary}`),
    )
  const [list] = about('listTabs', [], calibration)
  // The id of the tab to go to may be the one that every other call carries.
  const unhandled = { offers: calibration.offers, address: calibration.address }
  const switches = [
    ...about('switchTab', [], calibration).filter(({ offer }) => /\b(latest|last|newest)\b/.test(offer.name)),
    ...(list ? [...about('switchTab', ['tab'], calibration), ...about('switchTab', ['tab'], unhandled)] : []).slice(
      0,
      2,
    ),
    ...about('switchTab', ['target'], calibration).filter(({ offer }) => MEANINGS.click.is.test(offer.summary)),
  ]
  if (list) calibration.amend('listTabs', { steps: [list.step] })
  // With no steps, it stands for a server that follows a new tab by itself.
  const bindings: Binding[] = [...switches.map(({ step }) => ({ steps: [step] })), { steps: [] }]
  await calibration.learn('switchTab', bindings, async () => {
    const link = await calibration.find(ON_PAGE.tabLink)
    calibration.isAtBench = false
    await calibration.verbs.click?.(link)
    await calibration.saw('sent')
    await calibration.verbs.switchToNewTab?.()
    const look = async (): Promise<void> => void new View(await calibration.verbs.read()).match(new RegExp(ON_PAGE.tab))
    const shows = async (): Promise<true | undefined> => (await attempt(look())) || undefined
    if (!(await poll(shows, { timeoutMs: patienceFor('effect'), everyMs: 300 })))
      throw new Stuck('the next look did not show the new tab')
    return calibration.spec.moves.click?.early ? { early: true } : {}
  })
  if (!JSON.stringify(calibration.spec.moves.switchTab ?? '').includes('{tab')) calibration.amend('listTabs', undefined)
  calibration.doubt('switchTab', list ? [list] : switches)
}

/** Learns to open a page in what the server calls a context of its own. Whether that is isolated is for a run to measure. */
export async function learnIsolation(calibration: Calibration): Promise<void> {
  const opening = { ...MEANINGS.open, is: anyOf('new create open navigate') }
  const named = guesses(opening, ['url'], calibration).flatMap(({ offer, step }): Binding[] => {
    const context = offer.parameters.find(
      ({ type, name, about }) => type === 'string' && /\bisolated\b/.test(`${name} ${about}`),
    )
    return context ? [{ steps: [{ ...step, args: { ...step.args, [context.key]: 'second' } }] }] : []
  })
  const { line, site, end } = calibration
  const bindings = [...named.slice(0, 1), ...(isOwnContext(calibration) ? [{ steps: [] }] : [])]
  await calibration.learn('openIsolated', bindings, async () => {
    const first = line.handle
    site.seen = []
    try {
      await calibration.verbs.openIsolated?.(site.url)
      await calibration.saw('sent')
    } finally {
      if (end && line.handle !== first) await line.run([end], { handle: first })
    }
  })
}
