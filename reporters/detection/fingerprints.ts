import type { Detector } from '../../specs/detection/plan-schema.ts'
import { sha256 } from '../../setup/base/hash.ts'
import { some } from '../report/wording.ts'
import { plural } from '../terminal.ts'
import { type DetectionDocument, type DetectorResult, HASHES } from './schema.ts'

type Hashes = Record<(typeof HASHES)[number], string | null>
type Findings = NonNullable<DetectorResult['findings']>

const HASH_NAMES = { canvas_hash: 'canvas', webgl_hash: 'WebGL', audio_hash: 'audio', fonts_hash: 'font' }
const ID_NAMES = { local: "FingerprintJS's visitor id", creepjs: "CreepJS's FP ID" }

/** What `fonts_hash` holds when FingerprintJS found none of the fonts on its list. */
const NO_FONTS = sha256('[]').slice(0, 12)

/** Whether a hash is of something that the browser showed. Scoring version 1 took an empty font list for that. */
export function isTelling(hash: string | null | undefined, scoring?: number): boolean {
  return Boolean(hash) && hash !== 'unknown' && (hash !== NO_FONTS || scoring === 1)
}

/** Groups of two or more arms with the same four hashes. Arms that gave no hash at all share nothing. */
export function sharedFingerprints(
  arms: { id: string; hashes: Hashes | null | undefined }[],
  scoring?: number,
): string[][] {
  const known = arms.filter(({ hashes }) => HASHES.some((name) => isTelling(hashes?.[name], scoring)))
  return alike(known, ({ hashes }) => HASHES.map((name) => hashes?.[name]).join())
}

/** The four hashes and the detector's own id, as a table shows them. */
export function fingerprintCells(findings: Findings | null): string[] {
  return [...HASHES.map((name) => findings?.[name]), findings && idOf(findings)].map((hash) =>
    hash === NO_FONTS ? 'none found' : (hash?.slice(0, 8) ?? '–'),
  )
}

/** Which arms are alike, and in what. Equal hashes do not make equal ids, since an id covers much more. */
export function describeFingerprints(detector: Detector, { arms }: Pick<DetectionDocument, 'arms'>): string[] {
  const seen = arms.flatMap(({ id, [detector]: result }) => (result?.findings ? { id, hashes: result.findings } : []))
  if (seen.length < 2) return []
  const sameHashes = sharedFingerprints(seen).map((group) => {
    const hashes = seen.find(({ id }) => id === group[0])?.hashes
    const compared = HASHES.filter((name) => isTelling(hashes?.[name])).map((name) => HASH_NAMES[name])
    return `${some(group, 6)} have the same ${some(compared, HASHES.length)} ${compared.length > 1 ? 'hashes' : 'hash'}.`
  })
  const ids = new Set(seen.map(({ hashes }) => idOf(hashes)))
  const sameId = alike(seen, ({ hashes }) => idOf(hashes)).map((group) => some(group, 6))
  return [
    ...(sameHashes.length > 0 ? sameHashes : ['No two arms have the same canvas, WebGL, audio and font hashes.']),
    `${ID_NAMES[detector]} has ${plural(ids.size, 'value')} among ${plural(seen.length, 'arm')}` +
      (sameId.length > 0 ? `, and is the same for ${sameId.join('; and for ')}.` : '.'),
  ]
}

function idOf(findings: Findings): string {
  return 'visitor_id' in findings ? findings.visitor_id : findings.fp_id
}

function alike<Arm extends { id: string }>(arms: Arm[], keyOf: (arm: Arm) => string): string[][] {
  return [...Map.groupBy(arms, keyOf).values()]
    .filter((group) => group.length > 1)
    .map((group) => group.map(({ id }) => id))
}
