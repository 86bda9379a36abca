import { z } from 'zod'
import type { SiteEvent } from '../../../fixtures/site.ts'
import { LATE_PAGE } from '../../../fixtures/sites/fidelity/corpus.ts'
import type { Observation, ExerciseRecord } from '../../../reporters/fidelity/schema.ts'
import type { StoredCell } from '../../../setup/evidence/cell-folder.ts'
import type { Exercise, ExerciseOf } from '../plan-schema.ts'
import { SCORING_VERSION } from '../../../setup/evidence/scoring-version.ts'
import { type Content, contentOf, statusOf } from '../../../setup/witnesses/tap/content.ts'
import { type Call, readConversation } from '../../../setup/witnesses/tap/conversation.ts'
import { scoredFailureOf } from '../../../setup/witnesses/tap/failure.ts'
import type { Frame } from '../../../setup/witnesses/tap/frames.ts'
import { describeUnread, unreadIn } from '../../../setup/witnesses/tap/unread.ts'
import { type ExerciseFile, exerciseFileSchema, OUR_SCRIPT, readsFileSchema, type Step, WAITED } from '../evidence.ts'
import { scoreAction, untried } from './action.ts'
import { scoreForm } from './form.ts'
import { scoreHiddenText } from './hidden-text.ts'
import { scoreIsolation } from './isolation.ts'
import { observe, unobserved, type Yardsticks } from './observation.ts'

type Findings = Partial<ExerciseRecord>

/** A pure function of an exercise's evidence. Throws if the tap could not read it all, as that is no finding. */
export function scoreExercise(
  exercise: Exercise,
  stored: StoredCell,
  yardsticks: Yardsticks,
  scoring: number = SCORING_VERSION,
): ExerciseRecord {
  const file = stored.json('probe.json', exerciseFileSchema)
  const frames = stored.lines<Frame>('tap.jsonl')
  const unread = scoring === 1 ? [] : unreadIn(frames)
  if (unread.length > 0) throw new Error(`The probe is not valid, since ${describeUnread(unread)}. See ${stored.path}`)
  const conversation = readConversation(frames)
  const events = stored.lines<SiteEvent>('site.jsonl')
  const markOf = (name: string): unknown =>
    events.flatMap((event) => (event.kind === 'mark' && event.name === name ? [event.detail] : []))[0]
  const callsOf = ({ start, end }: Step): Call[] =>
    conversation.calls.filter(({ sentAt }) => sentAt >= start && sentAt <= end)

  // A stack that died has refused nothing. Isolation starts it several times, and keeps each failure with its step.
  const crash = exercise.kind === 'isolation' && file.error === null ? null : scoredFailureOf(conversation, scoring)
  const error = crash?.detail ?? file.error
  const head = { error, evidence: stored.path }
  if (error !== null) return { ...head, ...(exercise.kind === 'action' && { action: untried(exercise, error) }) }
  switch (exercise.kind) {
    case 'page':
      return { ...head, ...pageFindings(exercise, file, callsOf, yardsticks) }
    case 'hidden-text':
      return { ...head, ...hiddenFindings(exercise, file, callsOf) }
    case 'action':
      return { ...head, ...actionFindings(exercise, file, callsOf, markOf('report')) }
    case 'form':
      return {
        ...head,
        fields: scoreForm(exercise, file, (step) => callsOf(step).some((call) => statusOf(call) !== 'ok')),
      }
    case 'isolation':
      return { ...head, isolation: scoreIsolation(file, markOf) }
  }
}

/** The reference also checks the scorer and the pages: its text must hold all the prose and cells that were served. */
export function scoreReference(exercises: Exercise[], stored: StoredCell, yardsticks: Yardsticks): ExerciseRecord {
  const observations = stored.json('reads.json', readsFileSchema).flatMap(({ page, mode, text }) => {
    const exercise = exercises.find(({ id }) => id === page || id + WAITED === page)
    if (exercise?.kind !== 'page') return []
    return observe({ page, mode, reference: true }, [{ texts: [text], structured: null }], exercise.content, yardsticks)
  })
  const short = observations.find((read) => read.cut !== 'none' && !(read.cut === 'omitted' && mayOmit(read)))
  const error = short ? `the scorer finds ${short.page} cut in ${short.mode}, which holds all of it` : null
  return { error, evidence: stored.path, observations }
}

/** Plain text names no roles, and the late page's content is neither in its source nor there at once. */
function mayOmit({ page, mode }: Observation): boolean {
  return page === LATE_PAGE || (mode === 'html' ? page === LATE_PAGE + WAITED : page === 'form')
}

function pageFindings(
  { id, content }: ExerciseOf<'page'>,
  { steps }: ExerciseFile,
  callsOf: (step: Step) => Call[],
  yardsticks: Yardsticks,
): Findings {
  const wait = steps.find(({ kind }) => kind === 'wait')
  const observations = steps
    .filter(({ kind }) => kind === 'read')
    .flatMap((step) => {
      const heading = { page: wait && step.start >= wait.end ? id + WAITED : id, mode: step.name, reference: false }
      const calls = callsOf(step)
      const read = wasAnswered(calls)
        ? observe(heading, resultsOf(calls), content, yardsticks)
        : unobserved(heading, step.failure ?? 'the dialect made no call')
      return wait?.failure ? [read, unobserved({ ...heading, page: id + WAITED }, wait.failure)] : [read]
    })
  const [first] = observations
  return {
    observations,
    ...(wait && { late_content_ms: wait.failure ? null : Math.round(wait.end - wait.start) }),
    ...(observations.every(({ reason }) => reason) && { error: first?.reason }),
  }
}

function hiddenFindings(
  exercise: ExerciseOf<'hidden-text'>,
  { steps }: ExerciseFile,
  callsOf: (step: Step) => Call[],
): Findings {
  if (steps[0]?.name === OUR_SCRIPT) return {}
  const reads = new Map(
    steps.filter((step) => wasAnswered(callsOf(step))).map((step) => [step.name, textOf(callsOf(step))]),
  )
  if (reads.get('snapshot')?.includes(exercise.plain_code)) return { hidden_text: scoreHiddenText(reads, exercise) }
  return { error: steps[0]?.failure ?? 'the snapshot lacks the plain text too, so it says nothing about hidden text' }
}

function actionFindings(
  exercise: ExerciseOf<'action'>,
  { steps: [step] }: ExerciseFile,
  callsOf: (step: Step) => Call[],
  changes: unknown,
): Findings {
  const calls = step ? callsOf(step) : []
  const succeeded = calls.every((call) => statusOf(call) === 'ok')
  // Where the dialect gave up and no call failed, the stack was never asked, and so has refused nothing.
  if (!step || calls.length === 0 || (succeeded && step.failure))
    return { action: untried(exercise, step?.failure ?? 'the dialect made no call') }
  const claim = { succeeded, reply: textOf(calls) || (step.failure ?? '') }
  return { action: scoreAction(exercise, claim, z.record(z.string(), z.string()).parse(changes)) }
}

/** A result that the dialect could not parse, because it was cut short, is still what the agent would be shown. */
function wasAnswered(calls: Call[]): boolean {
  return calls.length > 0 && calls.every((call) => statusOf(call) === 'ok')
}

function resultsOf(calls: Call[]): Content[] {
  return calls.map(({ result }) => contentOf(result))
}

function textOf(calls: Call[]): string {
  return resultsOf(calls)
    .flatMap(({ texts }) => texts)
    .join('\n')
}
