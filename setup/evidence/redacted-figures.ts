import { z } from 'zod'
import { MARK } from '../base/secrets.ts'
import { isJson } from '../base/loose-json.ts'

/** Sealed with a cell whose score redaction would have moved. */
export const FIGURES_FILE = 'redaction.json'

const figureSchema = z.union([z.number(), z.boolean(), z.null(), z.string().regex(/^[a-z_]+$/)])

export const movedFiguresSchema = z.array(
  z.object({ path: z.array(z.string()), redacted: figureSchema.optional(), measured: figureSchema }),
)

type MovedFigure = z.infer<typeof movedFiguresSchema>[number]

/**
 * Where the score of the redacted evidence differs from that of the evidence as it was measured. Only numbers, flags and
 * enums are taken, as free text may hold a secret, or the part of one that a preview kept.
 */
export function movedFigures(redacted: unknown, measured: unknown, path: string[] = []): MovedFigure[] {
  if (isBranch(redacted) && isBranch(measured))
    return Object.keys(redacted).flatMap((key) => movedFigures(redacted[key], measured[key], [...path, key]))
  if (redacted === measured) return []
  const [before, after] = [figureSchema.safeParse(redacted), figureSchema.safeParse(measured)]
  if (!after.success || (!before.success && after.data !== null)) return []
  return [{ path, redacted: before.data, measured: after.data }]
}

/** Puts the measured figures into a score. One that today's rules derive otherwise than the cell's did stays as derived. */
export function withMeasuredFigures<Score>(score: Score, figures: MovedFigure[]): Score {
  return figures.reduce((result, figure) => replaced(result, figure.path, figure) as Score, score)
}

/** A stored plan with its redacted texts taken from the same plan as it was drafted. */
export function unredacted(stored: unknown, drafted: unknown): unknown {
  if (typeof stored === 'string') return stored.includes(MARK) && typeof drafted === 'string' ? drafted : stored
  if (!isBranch(stored) || !isBranch(drafted)) return stored
  if (Object.keys(stored).some((key) => key.includes(MARK))) return drafted
  return mapBranch(stored, (item, key) => unredacted(item, drafted[key]))
}

function replaced(value: unknown, [first, ...rest]: string[], figure: MovedFigure): unknown {
  if (first === undefined) return figureSchema.safeParse(value).data === figure.redacted ? figure.measured : value
  return isBranch(value)
    ? mapBranch(value, (item, key) => (key === first ? replaced(item, rest, figure) : item))
    : value
}

type Branch = Record<string, unknown>

function isBranch(value: unknown): value is Branch {
  return Array.isArray(value) || (isJson(value) && Object.getPrototypeOf(value) === Object.prototype)
}

function mapBranch(branch: Branch, change: (item: unknown, key: string) => unknown): unknown {
  const entries = Object.entries(branch).map(([key, item]) => [key, change(item, key)] as const)
  return Array.isArray(branch) ? entries.map(([, item]) => item) : Object.fromEntries(entries)
}
