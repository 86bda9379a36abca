import { Stuck } from '../../fixtures/playbook/stuck.ts'
import type { Site } from '../../fixtures/site.ts'
import type { EvidenceFiles } from '../../setup/evidence/cell-folder.ts'
import { now, roundMs } from '../../setup/base/clock.ts'
import { poll } from '../../setup/base/poll.ts'
import type { Scope } from '../../setup/process/scope.ts'
import type { Dialect, Verbs } from '../../setup/dialects/dialect.ts'
import type { CompiledDialect } from '../../setup/dialects/learning/compile.ts'
import { isAssisted, type LearnedDialect } from '../../setup/dialects/learning/spec.ts'
import { Unsupported } from '../../setup/dialects/session.ts'
import type { Tap } from '../../setup/witnesses/tap/tap.ts'
import { withOpenStack, verbsOf } from '../../setup/dialects/open.ts'
import type { ExerciseFile, Step } from './evidence.ts'

const REPORT_TIMEOUT_MS = 15_000

interface Parts {
  tap: Tap
  site: Site
  scope: Scope
  dialect: Dialect | undefined
  signal: AbortSignal
}

/** What an exercise works with. It keeps what the exercise does, and gives that as the cell's evidence. */
export class Recorder {
  readonly tap: Tap
  readonly site: Site
  readonly scope: Scope
  readonly signal: AbortSignal
  readonly url: string
  readonly file: ExerciseFile = { steps: [], error: null, home: null }
  #dialect: Dialect | CompiledDialect | undefined
  #startedAt = now()

  constructor({ tap, site, scope, dialect, signal }: Parts) {
    this.tap = tap
    this.site = site
    this.scope = scope
    this.signal = signal
    this.url = `${site.origin}${site.base}/`
    this.#dialect = dialect
  }

  /** The dialect's data, if it was learned. */
  get learned(): LearnedDialect | undefined {
    return this.#dialect && 'learned' in this.#dialect ? this.#dialect.learned : undefined
  }

  /** Its pages are read by a script of ours. */
  get isAssisted(): boolean {
    return this.learned ? isAssisted(this.learned) : (this.#dialect?.isAssisted ?? false)
  }

  /** Records a step that would measure wirebench's own work, and not the stack's. */
  async decline(kind: Step['kind'], name: string, reason: string): Promise<void> {
    await this.step(kind, name, () => Promise.reject(new Unsupported(reason)))
  }

  /** Lends `work` a new client. Over stdio, each client starts the server anew. */
  withVerbs(work: (verbs: Verbs) => Promise<void>): Promise<void> {
    const { tap, scope, signal } = this
    return withOpenStack({ connection: tap.connection, dialect: this.#dialect, scope, signal }, (open) =>
      work(verbsOf(open)),
    )
  }

  /** Says whether the step succeeded. A step that the stack refused or cannot take is a finding, and ends nothing. */
  async step(kind: Step['kind'], name: string, work: () => Promise<unknown>): Promise<boolean> {
    const start = this.#elapsed()
    let failure: string | null = null
    try {
      await work()
    } catch (error) {
      if (this.signal.aborted || !(error instanceof Stuck || error instanceof Unsupported)) throw error
      failure = error.message
    }
    this.file.steps.push({ kind, name, start, end: this.#elapsed(), failure })
    return failure === null
  }

  /** Waits for the page to report to the site. */
  async untilMarked(name: string): Promise<void> {
    const mark = await poll(() => this.site.events.find((event) => event.kind === 'mark' && event.name === name), {
      signal: this.signal,
      timeoutMs: REPORT_TIMEOUT_MS,
    })
    if (!mark) throw new Stuck('the page never reported to the site: it was not open, or its script did not run')
  }

  files(): EvidenceFiles {
    const events = this.site.events.map((event) => ({ ...event, t: roundMs(event.t - this.#startedAt) }))
    return { 'probe.json': this.file, 'tap.jsonl': this.tap.frames(this.#startedAt), 'site.jsonl': events }
  }

  #elapsed(): number {
    return roundMs(now() - this.#startedAt)
  }
}
