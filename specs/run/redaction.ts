import { Secrets } from '../../setup/base/secrets.ts'
import { areWhole, type EvidenceFiles, serialiseAll, StoredCell } from '../../setup/evidence/cell-folder.ts'
import {
  FIGURES_FILE,
  movedFigures,
  movedFiguresSchema,
  withMeasuredFigures,
} from '../../setup/evidence/redacted-figures.ts'
import { type CountTokens, countTokens, type TokenCount } from '../../setup/evidence/tokens.ts'

/** A suite's pure scoring of one cell. It must take the plan and the counter from here, and from nowhere else. */
export type ScoreCell<Details, Score> = (
  stored: StoredCell,
  plan: Details,
  countTokens: CountTokens,
) => Score | Promise<Score>

/** The score of a sealed cell, which is that of its evidence before any secret was taken out. */
export async function scoreSealed<Details, Score>(
  scorer: ScoreCell<Details, Score>,
  stored: StoredCell,
  plan: Details,
  count: CountTokens,
): Promise<Score> {
  const score = await scorer(stored, plan, count)
  return stored.bytes(FIGURES_FILE) ? withMeasuredFigures(score, stored.json(FIGURES_FILE, movedFiguresSchema)) : score
}

/** A cell's evidence as redacted bytes, and with it the figures that this form would get wrong, if there are any. */
export async function withMovedFigures<Details>(
  scorer: ScoreCell<Details, unknown>,
  cell: string,
  files: EvidenceFiles,
  plans: { stored: Details; drafted: Details },
  secrets: Secrets,
): Promise<EvidenceFiles> {
  const redacted = serialiseAll(files, secrets)
  const sealable = Object.fromEntries(redacted)
  if (plans.stored === plans.drafted && areWhole(redacted, files)) return sealable
  const measured = serialiseAll(files, new Secrets())
  // The token cache is left out, as the hash of a text would let a weak secret in it be guessed.
  const counts = new Map<string, TokenCount>()
  const countOnce: CountTokens = (text) => {
    const count = counts.get(text) ?? countTokens(text)
    counts.set(text, count)
    return count
  }
  const scoreOf = async (contents: Map<string, Buffer>, plan: Details): Promise<unknown> =>
    scorer(new StoredCell('', cell, 1, contents), plan, countOnce)
  const [before, after] = await Promise.allSettled([scoreOf(redacted, plans.stored), scoreOf(measured, plans.drafted)])
  // Evidence that cannot be scored is sealed all the same, and fails when it is scored from the folder.
  if (before.status === 'rejected') return sealable
  if (after.status === 'rejected') throw after.reason
  const figures = movedFigures(before.value, after.value)
  return figures.length > 0 ? { ...sealable, [FIGURES_FILE]: Buffer.from(JSON.stringify(figures, null, 1)) } : sealable
}
