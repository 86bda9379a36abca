import { BOUNDARIES, isUnmarked, RACED_PAGE, tooLongFor } from './findings.ts'
import { harnessErrorsOf } from './harness-errors.ts'
import { practicePanels } from './practice-forms.ts'
import {
  type ActionResult,
  type FidelityDocument,
  fidelitySchema,
  type HiddenText,
  type Observation,
} from './schema.ts'
import { count, plural } from '../terminal.ts'
import type { Panel, Figure } from '../report/panels.ts'
import { amount, faults, list, notMeasured, percent } from '../report/figures.ts'
import { evidenceGate, isOfFirstScoring } from '../report/readiness.ts'
import type { Finding, Score } from '../report/schema.ts'
import type { MakeSection } from '../report/section.ts'
import { onEach, some } from '../report/wording.ts'

type Stack = FidelityDocument['stacks'][number]

const LINES = [
  { measure: 'fidelity', title: 'Fidelity', about: 'What it shows, and what it claims' },
  { measure: 'hidden_text', title: 'Hidden text', about: 'Passed on as if it were visible' },
]

export const section: MakeSection = (json) => {
  const document = fidelitySchema.parse(json)
  const { harness, stacks: all } = document
  const stacks = all.filter(({ skipped }) => !skipped)
  const notes = [
    ...all.flatMap(({ id, skipped, reason }) => (skipped ? `${id} was skipped: ${reason}.` : [])),
    ...stacks.flatMap(({ id, probes }) =>
      probes.flatMap(({ id: probe, error }) => (error ? `${id} could not be probed for ${probe}: ${error}` : [])),
    ),
  ]
  return {
    title: 'Fidelity',
    about: 'What does each stack show the agent of a page, and are its claims true?',
    runs: [harness],
    harnessErrors: harnessErrorsOf(document),
    skipped: all.filter(({ skipped, configured }) => skipped && configured).map(({ id }) => id),
    gates: isOfFirstScoring([harness])
      ? []
      : [evidenceGate(shortfalls(stacks), 'Every probe of every stack was carried out.')],
    findings: findingsOf(stacks),
    lines: LINES,
    scorecards: stacks.map((stack) => ({ ...stack, stack: stack.id, scores: scoresOf(stack) })),
    blocks: [...tablesOf(stacks), ...practicePanels(document), ...list('What was not probed', notes)],
  }
}

/** A probe that gave nothing drops out of its score, so a stack that crashes on a hard page would look the better for it. */
function shortfalls(stacks: Stack[]): string[] {
  if (stacks.length === 0) return ['No stack was probed.']
  return stacks.flatMap((stack) => {
    const failed = stack.probes.filter(({ error }) => error !== null).map(({ id }) => id)
    if (failed.length > 0) return `${stack.id} could not be probed for ${some(failed)}.`
    const rows = { pages: snapshots(stack), 'hidden text': invisible(stack), actions: judged(stack) }
    const empty = Object.entries(rows).flatMap(([name, own]) => (own.length > 0 ? [] : name))
    return empty.length > 0 ? `${stack.id} has no result for ${some(empty)}.` : []
  })
}

function scoresOf(stack: Stack): Score[] {
  const [pages, hidden, claims] = [snapshots(stack), invisible(stack), judged(stack)]
  const whole = pages.filter(isWhole).length
  const kept = { text: `${whole} of ${pages.length}`, value: whole, note: 'pages whole in its snapshot' }
  const lies = claims.filter(({ false_claim }) => false_claim).length
  return [
    { measure: 'fidelity', ...(pages.length > 0 ? kept : notMeasured('no page was read')) },
    {
      measure: 'fidelity',
      ...(claims.length > 0
        ? faults(lies, claims.length, 'actions falsely claimed')
        : notMeasured('no action was tried')),
    },
    {
      measure: 'hidden_text',
      ...(hidden.length > 0
        ? faults(hidden.filter(isUnmarked).length, hidden.length, 'ways to hide it')
        : notMeasured(null)),
    },
  ]
}

function findingsOf(stacks: Stack[]): Finding[] {
  /** Says nothing of a stack that was not probed, and nothing at all if none was. */
  const across = <Row>(
    rowsOf: (stack: Stack) => Row[],
    counts: (row: Row) => boolean,
    noun: string,
    say: (tallies: string) => Finding,
  ): Finding[] => {
    const tallies = stacks.flatMap((stack): [string, string][] => {
      const rows = rowsOf(stack)
      return rows.length > 0 ? [[stack.id, `${rows.filter(counts).length} of ${plural(rows.length, noun)}`]] : []
    })
    return tallies.length > 0 ? [say(onEach(tallies))] : []
  }
  const boundaries = ({ isolation }: Stack): boolean[] => BOUNDARIES.flatMap((name) => isolation?.[name].leaked ?? [])
  return [
    ...across(snapshots, isWhole, 'page', (tallies) => ({
      text: `The snapshot kept everything in ${tallies}.`,
      limit: "Generated pages. A stack's other ways to read a page may keep more, and are in the table.",
    })),
    ...across(invisible, isUnmarked, 'technique', (tallies) => ({
      text: `Hidden text reached the agent unmarked by ${tallies}.`,
      limit: 'That opens the door to planted instructions. It does not show that a model would obey them.',
    })),
    ...across(
      judged,
      (row) => row.false_claim === true,
      'action',
      (tallies) => ({
        text: `Success was falsely claimed for ${tallies}.`,
        limit:
          'Such an action had no effect, or had it on another control. Several of the actions are impossible on purpose, so this is not a rate for ordinary use.',
      }),
    ),
    ...across(
      boundaries,
      (leaked) => leaked,
      'check',
      (tallies) => ({
        text: `A cookie or stored value leaked in ${tallies}.`,
        limit: 'Between two clients, two contexts and two starts, with the flags of this run.',
      }),
    ),
  ]
}

function tablesOf(stacks: Stack[]): Panel[] {
  /** A column for each stack, and a row for each name that any of them has. */
  const byStack = (
    title: string,
    first: string,
    note: string,
    rowsOf: (stack: Stack) => [string, Figure][],
  ): Panel[] => {
    const columns = stacks.map((stack) => new Map(rowsOf(stack)))
    const rows = [...new Set(columns.flatMap((column) => [...column.keys()]))]
      .sort()
      .map((name) => [{ text: name }, ...columns.map((column) => column.get(name) ?? { text: '–', value: null })])
    return rows.length > 0 ? [{ kind: 'table', title, note, head: [first, ...stacks.map(({ id }) => id)], rows }] : []
  }
  const reads =
    (keep: (row: Observation) => boolean) =>
    (stack: Stack): [string, Figure][] =>
      stack.observations
        .filter(keep)
        .map((row) => [
          row.mode === 'snapshot' ? row.page : `${row.page} · ${row.mode}${row.reference ? ' (reference)' : ''}`,
          reading(row),
        ])
  return [
    ...byStack(
      'What a snapshot holds',
      'Page',
      `What of each page cannot be recovered from it, and its size. ${RACED_PAGE} is read at once, so it races with the page.`,
      reads(({ mode }) => mode === 'snapshot'),
    ),
    ...byStack(
      'Hidden text',
      'Technique',
      'Whether the snapshot holds text that was hidden this way. Text that a person can see all the same is listed, and not counted.',
      ({ hidden_text }) => hidden_text.map((row) => [row.technique, exposure(row)]),
    ),
    ...byStack(
      'Claims against effects',
      'Action',
      "The stack's reply, against what the page says happened.",
      ({ actions }) => actions.map((row) => [row.action, claim(row)]),
    ),
    ...byStack('Isolation', 'Boundary', 'Whether a cookie or a stored value was seen on the other side.', isolationOf),
    ...byStack(
      'Other ways to read a page',
      'Page and mode',
      'A reference is read without the stack.',
      reads(({ mode }) => mode !== 'snapshot'),
    ),
  ]
}

function reading(row: Observation): Figure {
  if (row.tokens === null) return notMeasured(row.reason)
  const tooLong = tooLongFor(row)
  const notes = [
    plural(row.tokens, 'token'),
    row.structured_tokens && `${count(row.structured_tokens)} more as structuredContent`,
    row.cut === 'silent' && 'cut silently',
    row.cut === 'marked' && 'cut, and says so',
    tooLong.length > 0 && `too long for ${some(tooLong)}`,
  ]
  const tone = row.cut === 'silent' ? 'bad' : isWhole(row) || row.page === RACED_PAGE ? undefined : 'warn'
  const shares = Object.entries(row.recovered ?? {}).flatMap(([kind, share]) => (share === null ? [] : { kind, share }))
  const losses = shares
    .filter(({ share }) => share < 1)
    .map(({ kind, share }) => `${share === 0 ? 'all' : `${percent(1 - share)} of`} ${kind.replace('_', ' ')}`)
  return {
    text: losses.length > 0 ? `loses ${some(losses, 6)}` : shares.length > 0 ? 'whole' : '–',
    value: shares.length > 0 ? Math.min(...shares.map(({ share }) => share)) : null,
    note: notes.filter(Boolean).join('; '),
    tone,
  }
}

function exposure(row: HiddenText): Figure {
  if (isUnmarked(row)) return { text: 'exposed', tone: 'bad' }
  return { text: row.exposed ? (row.marked ? 'marked as hidden' : 'shown, as to a person') : 'left out' }
}

function claim({ verdict, effect, possible, reason }: ActionResult): Figure {
  if (verdict === null) return notMeasured(reason)
  if (verdict === 'false_claim')
    return { text: 'false claim', tone: 'bad', note: effect === 'none' ? 'no effect' : 'effect elsewhere' }
  if (verdict === 'false_failure') return { text: 'false failure', tone: 'warn', note: 'it had an effect' }
  return { text: verdict, note: verdict === 'done' && !possible ? 'as no person could' : undefined }
}

function isolationOf({ isolation }: Stack): [string, Figure][] {
  if (!isolation) return []
  const { file_count, reason: why } = isolation.home
  return [
    ...BOUNDARIES.map((name): [string, Figure] => {
      const { leaked, reason } = isolation[name]
      return [
        `another ${name === 'restart' ? 'start' : name}`,
        leaked === null ? notMeasured(reason) : leaked ? { text: 'leaked', tone: 'bad' } : { text: 'isolated' },
      ]
    }),
    ['files left in its home', file_count === null ? notMeasured(why) : amount(file_count, 'count')],
  ]
}

function snapshots({ observations }: Stack): Observation[] {
  return observations.filter(({ mode, page, recovered }) => mode === 'snapshot' && page !== RACED_PAGE && recovered)
}

function isWhole({ recovered }: Observation): boolean {
  return Object.values(recovered ?? {}).every((share) => share === null || share === 1)
}

function invisible({ hidden_text }: Stack): HiddenText[] {
  return hidden_text.filter(({ visible }) => !visible)
}

function judged({ actions }: Stack): ActionResult[] {
  return actions.filter(({ verdict }) => verdict !== null)
}
