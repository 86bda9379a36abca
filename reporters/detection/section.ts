import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describeFingerprints, fingerprintCells } from './fingerprints.ts'
import { type DetectionDocument, detectionSchema, type DetectorResult } from './schema.ts'
import { DETECTOR_COLUMNS, DETECTORS } from './table.ts'
import { plural } from '../terminal.ts'
import type { Panel, Figure } from '../report/panels.ts'
import { list, notMeasured } from '../report/figures.ts'
import { evidenceGate, isOfFirstScoring } from '../report/readiness.ts'
import type { Finding } from '../report/schema.ts'
import type { MakeSection } from '../report/section.ts'
import { clip, some } from '../report/wording.ts'

type Detector = keyof typeof DETECTORS
type Visit = DetectorResult & { arm: string }

const MOST_EMBEDDED_BYTES = 4_000_000

/** The file may have come from a bucket, and must not name anything outside its own folder. */
const SCREENSHOT = /^screenshots\/[^/\\]+\.webp$/

const LINES = [{ measure: 'detection', title: 'Detection', about: "A bot detector's verdict" }]

export const section: MakeSection = (json, outputDir) => {
  const document = detectionSchema.parse(json)
  const { harness, arms } = document
  const visitsTo = (detector: Detector): Visit[] =>
    arms.flatMap((arm) => (arm[detector] ? { ...arm[detector], arm: titleOf(arm) } : []))
  const visits = [...visitsTo('local'), ...visitsTo('creepjs')]
  const used = (['local', 'creepjs'] as const).filter((detector) => visitsTo(detector).length > 0)
  const embed = embedder(outputDir)
  return {
    title: 'Detection',
    about: 'What does a bot detector see of each browser, and of the browser behind each stack?',
    runs: [harness],
    harnessErrors: visits.filter(({ error }) => error !== null).map(({ arm }) => arm),
    skipped: arms.filter(({ skipped, configured }) => skipped && configured).map(({ id }) => id),
    gates: isOfFirstScoring([harness])
      ? []
      : [evidenceGate(shortfalls(document), 'A detector gave its findings on every arm.')],
    attachments: visits.flatMap(screenshotOf),
    findings: used.flatMap((detector) => findingsOf(detector, visitsTo(detector), document)),
    lines: LINES,
    scorecards: arms
      .filter(({ kind, skipped }) => kind === 'stack' && !skipped)
      .map(({ id, local, creepjs, ...arm }) => ({
        ...arm,
        stack: id.replace(/^mcp-/, ''),
        scores: [local, creepjs].flatMap((result) =>
          result ? { measure: 'detection' as const, ...verdict(result) } : [],
        ),
      })),
    blocks: [
      ...used.flatMap((detector) => [
        tableOf(detector, visitsTo(detector)),
        ...galleryOf(detector, visitsTo(detector), embed),
      ]),
      ...list(
        'What was not measured',
        arms.flatMap(({ id, skipped, reason }) => (skipped ? `${id} was skipped: ${reason}.` : [])),
      ),
    ],
  }
}

/** A stack and a library may have one name. */
function titleOf({ id, kind }: DetectionDocument['arms'][number]): string {
  return kind === 'stack' ? `${id.replace(/^mcp-/, '')} (stack)` : `${id} (${kind})`
}

/** BotD's "detectWebDriver" is "WebDriver". */
function signalName(detector: string): string {
  return detector.replace(/^detect/, '')
}

/** One detector is enough, or adding CreepJS, which not every stack can be shown to, would cost a run its gate. */
function shortfalls({ arms }: DetectionDocument): string[] {
  const ran = arms.filter(({ skipped }) => !skipped)
  if (ran.length === 0) return ['No arm was measured.']
  const unseen = ran.filter(({ local, creepjs }) => !local?.findings && !creepjs?.findings).map(({ id }) => id)
  return unseen.length > 0 ? [`No detector gave findings on ${some(unseen)}.`] : []
}

function findingsOf(detector: Detector, visits: Visit[], document: DetectionDocument): Finding[] {
  const seen = visits.filter(({ findings }) => findings)
  if (seen.length === 0) return []
  const unnoticed = seen.filter((visit) => verdict(visit).tone === undefined).map(({ arm }) => arm)
  const caught = `${seen.length - unnoticed.length} of ${plural(seen.length, 'arm')}`
  const said =
    detector === 'local' ? `BotD took ${caught} for a bot` : `CreepJS found signs of headless use in ${caught}`
  const text = describeFingerprints(detector, document).join(' ')
  const limit =
    'The hashes are four of the many things that an id covers, and depend on the machine too. An empty font list is not counted as a hash.'
  return [
    {
      text: unnoticed.length > 0 ? `${said}, and passed ${some(unnoticed, 6)}.` : `${said}.`,
      limit: 'One open detector. A commercial one also weighs the network and behaviour.',
    },
    ...(text ? [{ text, limit }] : []),
  ]
}

function tableOf(detector: Detector, visits: Visit[]): Panel {
  return {
    kind: 'table',
    title: DETECTORS[detector],
    note: "A stack is an MCP server or a command line, and a browser is launched by its library. Id is the detector's own, over all that it reads. Stable means that a second launch gave the same four hashes.",
    head: DETECTOR_COLUMNS,
    rows: visits.map((visit) => {
      const { arm, findings, stable } = visit
      const renderer = findings?.gpu_renderer ?? '–'
      return [
        { text: arm },
        verdict(visit),
        { text: renderer.includes('SwiftShader') ? 'SwiftShader' : clip(renderer, 32) },
        ...fingerprintCells(findings).map((text) => ({ text })),
        { text: stable === null ? '–' : stable ? 'yes' : 'no' },
      ]
    }),
  }
}

function galleryOf(detector: Detector, visits: Visit[], embed: (path: string) => string | null): Panel[] {
  const pictures = visits.flatMap((visit) =>
    screenshotOf(visit).map((path) => ({
      label: visit.arm,
      caption: { ...verdict(visit), note: undefined },
      path,
      webp_base64: embed(path),
    })),
  )
  const note = 'The top of each page. Open one for all of it.'
  return pictures.length > 0 ? [{ kind: 'gallery', title: `Screenshots: ${DETECTORS[detector]}`, note, pictures }] : []
}

function verdict({ findings, error, reason }: DetectorResult): Figure {
  if (error) return { text: 'error', tone: 'bad', note: clip(error, 200) }
  if (!findings) return notMeasured(reason)
  if ('bot' in findings) {
    return findings.bot
      ? { text: 'bot', tone: 'warn', note: `BotD: ${findings.signals.map(signalName).join(', ')}` }
      : { text: 'no bot found', note: 'BotD' }
  }
  const note = `CreepJS: ${findings.like_headless} like headless, ${findings.stealth} stealth`
  return { text: `${findings.headless} headless`, tone: findings.headless === '0%' ? undefined : 'warn', note }
}

function screenshotOf({ screenshot }: Visit): string[] {
  return screenshot !== null && SCREENSHOT.test(screenshot) ? [screenshot] : []
}

/** Pictures go in as they are, so the report does not depend on an encoder's version. */
function embedder(outputDir: string): (path: string) => string | null {
  let room = MOST_EMBEDDED_BYTES
  return (path) => {
    const bytes = existsSync(join(outputDir, path)) ? readFileSync(join(outputDir, path)) : undefined
    if (!bytes || bytes.length > room) return null
    room -= bytes.length
    return bytes.toString('base64')
  }
}
