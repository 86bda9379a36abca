import { randomBytes } from 'node:crypto'
import type { FixtureServer } from '../../../fixtures/server.ts'
import { CalibrationSite } from '../../../fixtures/sites/calibration/site.ts'
import { VIEWPORT } from '../../base/limits.ts'
import { Calibration, type Connected } from './calibration.ts'
import { offersFor } from './guess.ts'
import {
  learnDialogs,
  learnPointing,
  learnPress,
  learnScreenshot,
  learnScroll,
  learnScrollPage,
  learnUpload,
  learnWait,
} from './learn-actions.ts'
import { learnClick } from './learn-click.ts'
import { learnFields, learnType } from './learn-fields.ts'
import {
  furtherLooks,
  learnEvaluate,
  learnSearch,
  type Reading,
  readingsOf,
  sampleLooks,
  sampleScript,
} from './learn-looks.ts'
import { learnWholeForms } from './learn-forms.ts'
import { learnFrames, learnShadowRoots } from './learn-frames.ts'
import { learnOpen } from './learn-open.ts'
import { learnIsolation, learnTabs } from './learn-tabs.ts'
import { learnUnlisted, withoutUnused } from './learn-unlisted.ts'
import { runnersIn } from './offers.ts'
import { patienceFor } from './patience.ts'
import { showsPage } from './shows.ts'
import { type LearnedDialect, learnedDialectSchema, type Learning, type Move, MOVES } from './spec.ts'
import { MEANINGS } from './words.ts'

const SMALLEST_WINDOW_PX = 200
/** Most servers do without these. */
const IF_NEEDED: Move[] = ['scrollPage', 'fillDate', 'fillSlider']

interface Pupil {
  /** Each call gives a fresh connection to the server. */
  connect: () => Promise<Connected>
  server: FixtureServer
  /** A file that the server can upload, named as a cell would name it. */
  file: string
}

/** Works out how to drive a server, by trying guesses at its tools on the calibration site. */
export async function learnDialect({
  connect,
  server,
  file,
}: Pupil): Promise<{ dialect: LearnedDialect | null; learning: Learning }> {
  const startedAt = performance.now()
  const id = `calibration-${randomBytes(4).toString('hex')}`
  const client = await connect()
  const site = new CalibrationSite(server.mount(id), patienceFor('hold'), patienceFor('dialog'))
  const calibration = new Calibration(client, connect, site)
  let failure: string | null
  try {
    await learnUnlisted(calibration, client.tools)
    failure = await learnAll(calibration, file)
    // Nothing is known of what a server lacks if it runs tools that it does not list.
    const lacks = MOVES.filter((move) => !IF_NEEDED.includes(move))
    for (const move of lacks) calibration.doubt(move, runnersIn(client.tools))
  } finally {
    await calibration.close()
    server.unmount(id)
  }
  const { spec, dropped, called } = calibration
  return {
    dialect: failure ? null : learnedDialectSchema.parse(withoutUnused(spec)),
    learning: {
      seconds: Math.round((performance.now() - startedAt) / 100) / 10,
      dropped,
      never_called: client.tools.map(({ name }) => name).filter((name) => !called.has(name)),
      failure,
    },
  }
}

/** Gives the reason if there is no dialect to be had. */
async function learnAll(calibration: Calibration, file: string): Promise<string | null> {
  if (!(await learnOpen(calibration))) return whyNot(calibration, 'open', 'opens a page')
  const opened = calibration.answer
  await learnEvaluate(calibration)
  if (!(await learnReading(calibration))) return whyNot(calibration, 'read', 'shows a page in a form that we can read')
  const { open } = calibration.spec.moves
  calibration.answer = opened
  if (open && !open.early) calibration.amend('open', { ...open, ...showsPage(calibration) })

  await learnSearch(calibration)
  await learnScreenshot(calibration)
  await learnPress(calibration)
  await learnWholeForms(calibration)
  await learnFields(calibration)
  await learnType(calibration)
  await learnPointing(calibration)
  await learnScroll(calibration)
  await learnScrollPage(calibration)
  await learnUpload(calibration, file)
  await learnWait(calibration)
  await learnFrames(calibration)
  await learnShadowRoots(calibration)
  await learnDialogs(calibration)
  await learnTabs(calibration)
  await learnIsolation(calibration)
  return null
}

/** A script of ours reads the page only if the server's own tools show too little of it to work with. */
async function learnReading(calibration: Calibration): Promise<boolean> {
  const samples = await sampleLooks(calibration)
  const own = readingsOf(samples)
  const isWorkable = ({ text, controls }: Reading): boolean => text >= 0.5 && controls >= 0.6
  let chosen = await learnClick(calibration, own.filter(isWorkable))
  if (!chosen) {
    const poorer = own.filter((reading) => !isWorkable(reading) && reading.text > 0)
    const scripted = readingsOf(await sampleScript(calibration))
    chosen = (await learnClick(calibration, scripted)) ?? (await learnClick(calibration, poorer))
    chosen ??= own.find(({ text }) => text > 0) ?? scripted[0]
  }
  if (!chosen) return false
  calibration.wholeScore = chosen.score
  calibration.spec = { ...calibration.spec, address: chosen.address, ...furtherLooks(chosen, samples) }
  calibration.doubt('click', offersFor(MEANINGS.click, calibration.offers))
  const { width, height } = calibration.site.window ?? VIEWPORT
  if (Math.min(width, height) < SMALLEST_WINDOW_PX) calibration.spec.cramped = `${width}×${height}`
  return true
}

function whyNot({ dropped }: Calibration, verb: string, does: string): string {
  const tried = dropped.filter((guess) => guess.verb === verb).map(({ call, why }) => `${call} (${why})`)
  return `it has no tool that ${does}${tried.length > 0 ? `. Tried: ${tried.slice(0, 3).join('; ')}` : ''}`
}
