import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { type Snapshot, View } from '../../../fixtures/playbook/view.ts'
import { ON_PAGE } from '../../../fixtures/sites/calibration/page.ts'
import { type Address, mergeViews, READER_IDS, READERS } from '../readers/table.ts'
import type { Calibration } from './calibration.ts'
import { type Completeness, completenessOf } from './completeness.ts'
import { bind, type Guess, guesses, offersFor } from './guess.ts'
import { HOST, WEB_SEARCH } from './off-limits.ts'
import { fillIn } from './slots.ts'
import type { LearnedDialect, Look, Step } from './spec.ts'
import { anyOf, MEANINGS, wordsOf } from './words.ts'

const ADDRESSES: Address[] = ['ref', 'index', 'css', 'xpath', 'text']
const MOST_READS = 12
/** What a second call costs beside its answer, in characters. */
const TURN_SIZE = 500
/** Switches that may make a look show more, or less. */
const DETAIL = anyOf('verbose everything all full detailed interactive compact urls? links? text')

/** One call's answer on the calibration page. */
export interface Sample {
  step: Step
  text: string
  forModel: string
  isScript: boolean
}

/** A way to read pages, with one tool or two. */
export interface Reading extends Completeness, Pick<LearnedDialect, 'address' | 'looks'> {
  size: number
  page: Snapshot
}

/** Calls each tool that may show the page. */
export async function sampleLooks(calibration: Calibration): Promise<Sample[]> {
  const known = { offers: calibration.offers, handle: calibration.handle, address: 'css' } as const
  const ofBody = ({ step }: Guess): Step => ({
    ...step,
    args: Object.fromEntries(
      Object.entries(step.args).map(([key, value]) => [
        key,
        value === '{target}' ? 'body' : value === '{attribute}' ? 'outerHTML' : value === '{name}' ? 'page' : value,
      ]),
    ),
  })
  const steps = offersFor(MEANINGS.read, known.offers).flatMap((offer): Step[] => {
    if (MEANINGS.dialog.is.test(`${offer.family} ${offer.name}`)) return []
    const [whole] = bind(offer, [], known)
    if (whole) return variantsOf(whole)
    const isOfText = /\b(text|html|content|markup)\b/.test(`${offer.name} ${offer.summary}`)
    return isOfText && /\b(get|read|extract|return)/.test(`${offer.name} ${offer.summary}`)
      ? bind(offer, ['target'], known).slice(0, 1).map(ofBody)
      : []
  })
  const markup = guesses(MEANINGS.attribute, ['target', 'attribute'], known).slice(0, 1).map(ofBody)
  const samples: Sample[] = []
  for (const step of [...steps.slice(0, MOST_READS), ...markup])
    samples.push(...(await sample(calibration, step, false)))
  return samples
}

/** The page as our own script gives it, for a server that has no better way. */
export async function sampleScript(calibration: Calibration): Promise<Sample[]> {
  const [step] = calibration.spec.moves.evaluate?.steps ?? []
  return step ? sample(calibration, step, true) : []
}

/** Every way to read that these answers allow: the most complete first, and of those the cheapest. */
export function readingsOf(samples: Sample[]): Reading[] {
  const readings = ADDRESSES.flatMap((address) => {
    const singles = samples.flatMap((own) => readingOf(own, address) ?? [])
    // Text needs no address, so it may come from a format that has none of this kind.
    const texts = samples.flatMap((own) => readingOf(own, address) ?? unaddressed(readingOf(own, 'text'), address))
    const pairs = texts.flatMap((text) =>
      singles
        .filter((controls) => controls.controls > text.controls && controls.text < text.text)
        .map((controls): Reading => {
          const page = mergeViews(text.page, controls.page)
          const looks = { read: text.looks.read, controls: controls.looks.read }
          return { ...completenessOf(page), address, looks, page, size: text.size + controls.size + TURN_SIZE }
        }),
    )
    return [...singles, ...pairs]
  })
  // Sizes that differ only by the digits of a port or an id count as the same.
  const costOf = ({ size }: Reading): number => Math.round(Math.log(size) * 10)
  return readings.sort((a, b) => b.score - a.score || costOf(a) - costOf(b))
}

/** The looks that a dialect may have beside the one that it reads with. */
export function furtherLooks(chosen: Reading, samples: Sample[]): Pick<LearnedDialect, 'looks' | 'otherReads'> {
  const { read, controls } = chosen.looks
  const others = samples.filter(({ step }) => step !== read?.step && step !== controls?.step)
  const readings = readingsOf(others).filter(({ address, looks }) => address === chosen.address && !looks.controls)
  const all = readings.find(
    ({ looks, page, controls: share }) =>
      looks.read?.step.tool === read?.step.tool &&
      share >= chosen.controls &&
      page.nodes.length > chosen.page.nodes.length,
  )
  const links = chosen.hasAddresses
    ? undefined
    : readings.filter((own) => own.hasAddresses).sort((a, b) => a.size - b.size)[0]
  const named = others
    .filter(({ text, isScript }) => !isScript && text.includes(ON_PAGE.sentences[0]))
    .map(({ step }) => {
      const switches = Object.keys(step.args).filter((key) => typeof step.args[key] === 'boolean')
      return [wordsOf([step.tool, ...switches].join(' ')).replaceAll(' ', '-'), step] as const
    })
  return {
    looks: { ...chosen.looks, ...(all && { all: all.looks.read }), ...(links && { links: links.looks.read }) },
    otherReads: Object.fromEntries(named),
  }
}

export async function learnEvaluate(calibration: Calibration): Promise<void> {
  const forms = ['{script}', '() => {script}', 'return {script}']
  const bindings = guesses(MEANINGS.evaluate, ['script'], calibration)
    .filter(({ offer }) => !HOST.test(offer.description))
    .slice(0, 2)
    .flatMap(({ step, taken }) => {
      const ordered = /=>|function/.test(`${taken.script?.name} ${taken.script?.about}`) ? [1, 0, 2] : [0, 2, 1]
      return ordered.map((at) => ({ steps: [{ ...step, args: fillIn(step.args, { script: forms[at] }) }] }))
    })
  await calibration.learn('evaluate', bindings, async () => {
    await calibration.toBench()
    const answer = await calibration.verbs.evaluate?.("document.querySelector('h1').textContent + 6 * 7")
    if (!answer?.includes(`${ON_PAGE.heading}42`)) throw new Stuck("its answer did not hold the script's value")
  })
}

/** A search of the open page, which must show the line that was asked for and leave out the rest. */
export async function learnSearch(calibration: Calibration): Promise<void> {
  const [wanted, , other] = ON_PAGE.sentences
  const candidates = guesses(MEANINGS.search, ['text'], calibration).filter(
    ({ offer }) => !WEB_SEARCH.test(offer.about) && !/\b(web|online|elements?)\b/.test(offer.summary),
  )
  const { looks } = calibration.spec
  for (const { step } of candidates.slice(0, 2)) {
    const search = { step, reader: looks.read?.reader ?? 'text' }
    const trial = async (): Promise<void> => {
      await calibration.toBench()
      const { text } = await calibration.line.ask(search, { text: 'reed organ' })
      const shows = (id: Look['reader']): boolean =>
        new View(READERS[id].read(text, calibration.address) ?? { nodes: [] }).lines.includes(wanted)
      const reader = [search.reader, ...READER_IDS].find(shows)
      if (!reader || text.includes(other)) throw new Stuck('it did not show just the lines that were asked for')
      search.reader = reader
    }
    if (await calibration.keeps('search', [step], { looks: { ...looks, search } }, trial)) return
  }
}

function variantsOf({ offer, step }: Guess): Step[] {
  const changes = offer.parameters.flatMap(({ key, name, about, type, schema, choices }): Step['args'][] => {
    if (type === 'boolean' && (DETAIL.test(name) || /\binclude all\b/.test(about)))
      return [{ [key]: schema.default !== true }]
    const formats = choices.filter((choice) => MEANINGS.read.is.test(wordsOf(choice)) && choice !== step.args[key])
    return formats.map((choice) => ({ [key]: choice }))
  })
  return [{}, ...changes.slice(0, 3)].map((change) => ({ ...step, args: { ...step.args, ...change } }))
}

async function sample(calibration: Calibration, step: Step, isScript: boolean): Promise<Sample[]> {
  const answers = await calibration.keeps('read', [step], {}, async () => {
    await calibration.toBench()
    await calibration.line.ask({ step })
  })
  return answers ? [{ step, isScript, ...calibration.answer }] : []
}

function readingOf({ step, text, forModel, isScript }: Sample, address: Address): Reading | undefined {
  const best = (answer: string): (Completeness & { reader: Look['reader']; page: Snapshot }) | undefined =>
    READER_IDS.filter((id) => (id === 'script') === isScript && READERS[id].addresses.includes(address))
      .flatMap((reader) => {
        const page = READERS[reader].read(answer, address)
        return page ? [{ ...completenessOf(page), reader, page }] : []
      })
      .filter((found) => found.text + found.controls > 0)
      .sort((a, b) => b.score - a.score)[0]
  const found = best(text)
  if (!found) return undefined
  const structured = forModel === text ? undefined : best(forModel)?.reader
  const read: Look = { step, reader: found.reader, ...(structured && structured !== found.reader && { structured }) }
  return { ...found, address, looks: { read }, size: forModel.length }
}

function unaddressed(reading: Reading | undefined, address: Address): Reading[] {
  if (!reading) return []
  const page = { ...reading.page, nodes: reading.page.nodes.map((node) => ({ ...node, ref: undefined })) }
  return [{ ...reading, ...completenessOf(page), address, page }]
}
