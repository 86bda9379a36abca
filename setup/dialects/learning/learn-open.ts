import { hasSandbox } from '../../process/sandbox.ts'
import type { Calibration } from './calibration.ts'
import { type Guess, guesses, ranked } from './guess.ts'
import type { Offer } from './offers.ts'
import type { LearnedDialect, Step } from './spec.ts'
import { anyOf, MEANINGS, ROLES, wordsOf } from './words.ts'

const HOLDER = anyOf('session context page tab browser window instance')
const MOST_OPENINGS = 10

type Start = Pick<LearnedDialect, 'start' | 'handle'>

/** Learns how to get a browser, and to open a page in it. */
export async function learnOpen(calibration: Calibration): Promise<boolean> {
  const { offers, address, site } = calibration
  const parameter = handleOf(offers)
  const known = { offers, address, handle: parameter }
  // A tool that opens a new tab each time comes after one that stays in its tab.
  const isNew = ({ offer }: Guess): number => Number(/\b(new|create)\b/.test(`${offer.name} ${offer.summary}`))
  const opens = guesses(MEANINGS.open, ['url'], known).sort((a, b) => isNew(a) - isNew(b))
  const firsts = (meaning: keyof typeof MEANINGS): Guess[] =>
    guesses(MEANINGS[meaning], [], known).filter(({ step }) => !carriesHandle(step))
  // Of a tab, a context and a browser, the one to make and to end is the one that the handle names.
  const [noun = 'browser'] = wordsOf(parameter ?? '').match(HOLDER) ?? []
  const ofHandle = (all: Guess[]): Guess[] => ranked(all, ({ offer }) => (offer.name.includes(noun) ? 2 : 1))
  const starts = ofHandle(firsts('start'))
    .filter(({ offer }) => HOLDER.test(`${wordsOf(offer.tool)} ${offer.summary}`))
    .slice(0, 2)
    .flatMap(withAndWithoutSandbox)

  const startsFor = ({ step }: Guess): Start[] => {
    if (!parameter) return [[], ...starts.map((start) => [start])].map((start) => ({ start }))
    if (!carriesHandle(step)) return [{ start: [], handle: { parameter, from: 'open' } }]
    const givers = [...starts, ...firsts('listTabs').map((guess) => guess.step)]
    return [
      ...givers.map((giver): Start => ({ start: [giver], handle: { parameter, from: 'start' } })),
      { start: [], handle: { parameter, from: 'ours' } },
    ]
  }
  const openings = opens.flatMap((open) => startsFor(open).map((start) => ({ ...start, steps: [open.step] })))
  for (const { steps, ...start } of openings.slice(0, MOST_OPENINGS)) {
    const trial = async (): Promise<void> => {
      calibration.line = calibration.newLine()
      await calibration.toBench()
    }
    if (!(await calibration.keeps('open', [...start.start, ...steps], { ...start, moves: { open: { steps } } }, trial)))
      continue
    if (isOwnContext(calibration))
      calibration.end = ofHandle(guesses(MEANINGS.end, [], known)).find(({ step }) => carriesHandle(step))?.step
    return calibration.learn('open', [{ steps }], async () => {
      const early = await site.endsEarly(() => calibration.verbs.open(site.url))
      calibration.isAtBench = !early
      return early ? { early } : {}
    })
  }
  return false
}

/** The dialect's start makes a context, where it might have found one that was there. */
export function isOwnContext({ spec, offers }: Calibration): boolean {
  const known = { offers, address: spec.address, handle: spec.handle?.parameter }
  const isMaker = guesses(MEANINGS.start, [], known).some(({ step }) => step.tool === spec.start[0]?.tool)
  return spec.handle?.from === 'start' && isMaker
}

/** The parameter that many tools require, and that names a page or a session. */
function handleOf(offers: Offer[]): string | undefined {
  const keys = offers.flatMap(({ parameters }) =>
    parameters
      .filter(({ name, about, isRequired, choices }) => {
        const said = `${name} ${about}`
        const isOther =
          /\b(element|selector|locator)\b/.test(said) || ROLES.url.named.test(name) || /\burl\b/.test(about)
        return isRequired && choices.length === 0 && HOLDER.test(said) && !isOther
      })
      .map(({ key }) => key),
  )
  return keys.find((key) => keys.filter((other) => other === key).length >= Math.max(2, offers.length / 3))
}

function carriesHandle({ args }: Step): boolean {
  return JSON.stringify(args).includes('{handle')
}

/** Where Chromium can have no sandbox, as in most containers, it starts only if it is told so. */
function withAndWithoutSandbox({ offer, step }: Guess): Step[] {
  if (hasSandbox()) return [step]
  const isFlags = ({ type, name }: Offer['parameters'][number]): boolean =>
    type === 'array' && /\b(args|arguments|flags|switches)\b/.test(name)
  for (const parameter of offer.parameters) {
    const flags = [parameter, ...parameter.members].find(isFlags)
    if (!flags) continue
    const given = { [flags.key]: ['--no-sandbox'] }
    const added = flags === parameter ? given : { [parameter.key]: { ...Object(step.args[parameter.key]), ...given } }
    return [step, { ...step, args: { ...step.args, ...added } }]
  }
  return [step]
}
