import { join } from 'node:path'
import { afterAll, inject, type TestContext } from 'vitest'
import type { z } from 'zod'
import type { RunContext } from '../../reporters/run-context.ts'
import { loadSettings, type Settings } from '../../setup/config/load.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import {
  DamagedEvidence,
  type EvidenceFiles,
  readCell,
  sealCell,
  type StoredCell,
} from '../../setup/evidence/cell-folder.ts'
import { readRun, type RunPlan } from '../../setup/evidence/run-folder.ts'
import { type Scorer, scoreSealed, withMovedFigures } from '../../setup/evidence/scorer.ts'
import { cachedCounter, type CountTokens, countTokens } from '../../setup/evidence/tokens.ts'
import { STOP_SIGNALS } from '../../setup/process/interrupts.ts'
import type { Begun } from './begin.ts'

export interface Measurement<Details> {
  /** Gives the cell's evidence. `signal` aborts on Ctrl-C, and what is then returned or thrown is dropped. */
  measure(settings: Settings, signal: AbortSignal): Promise<EvidenceFiles>
  /** Also run before the cell is sealed, to find what redaction would move. */
  score: Scorer<Details, unknown>
  /** Whether a stored attempt was the harness's fault, and so is to be measured again. It is kept all the same. */
  redo?(stored: StoredCell): boolean | Promise<boolean>
}

const interrupt = new AbortController()
const stopMeasuring = (): void => interrupt.abort(new Error('interrupted'))
// A signal to the process group reaches the worker too, which must live to end its cell.
for (const signal of STOP_SIGNALS) process.on(signal, stopMeasuring)
// Vitest ends a worker that is done with SIGTERM.
afterAll(() => void process.off('SIGTERM', stopMeasuring))

/** A spec's view of the run in hand. Measuring, resuming and replaying differ only inside `evidenceOf`. */
export class Run<Details> {
  readonly context: RunContext & Begun = inject('run')
  readonly plan: RunPlan<Details>
  /** The plan's details with their secrets, to measure by. */
  readonly drafted: Details
  readonly countTokens: CountTokens
  #settings: Promise<Settings> | undefined
  #stopped: string | undefined

  constructor(detailsSchema: z.ZodType<Details>) {
    const { runDir, tokenCache, unredactedDetails } = this.context
    const { plan } = readRun(runDir)
    this.plan = { ...plan, details: detailsSchema.parse(plan.details) }
    this.drafted = unredactedDetails ? detailsSchema.parse(unredactedDetails) : this.plan.details
    this.countTokens =
      tokenCache === 'off'
        ? countTokens
        : cachedCounter(join(runDir, 'token-cache'), { writable: tokenCache === 'write' })
  }

  /** Never called in a replay, which needs no config. */
  settings(): Promise<Settings> {
    return (this.#settings ??= loadSettings())
  }

  score<Score>(stored: StoredCell, scorer: Scorer<Details, Score>): Promise<Score> {
    return scoreSealed(scorer, stored, this.plan.details, this.countTokens)
  }

  /** Leaves every cell that is not yet measured for `--resume`. */
  stop(reason: string): void {
    this.#stopped ??= reason
  }

  /** The cell's stored evidence. If there is none, it is measured now, and is on disk when this returns. */
  async evidenceOf(cell: string, test: TestContext, measurement: Measurement<Details>): Promise<StoredCell> {
    const { meta } = test.task
    meta.cell = cell
    const stored = this.#read(cell, test)
    if (stored && (this.context.replay || !(await measurement.redo?.(stored)))) {
      meta.source = 'stored'
      return stored
    }
    if (this.context.replay) {
      meta.source = 'missing'
      throw new Error(`The evidence of ${cell} is missing, and a replay never measures.`)
    }
    return this.measure(cell, test, measurement)
  }

  /** Stores a new attempt at the cell, whatever is there already. */
  async measure(cell: string, test: TestContext, measurement: Measurement<Details>): Promise<StoredCell> {
    const signal = AbortSignal.any([test.signal, interrupt.signal])
    this.#skipIfStopped(test, signal)
    test.task.meta.source = 'measured'
    const attempt = this.#attempt(cell, test, measurement, signal)
    // Vitest walks away from a cancelled test and ends its worker, which would cut the cell's tear-down short.
    test.onTestFinished(async () => {
      await Promise.allSettled([attempt])
    })
    return attempt
  }

  async #attempt(
    cell: string,
    test: TestContext,
    measurement: Measurement<Details>,
    signal: AbortSignal,
  ): Promise<StoredCell> {
    const settings = await this.settings()
    const plans = { stored: this.plan.details, drafted: this.drafted }
    const files = await measurement
      .measure(settings, signal)
      .then((raw) => (signal.aborted ? raw : withMovedFigures(measurement.score, cell, raw, plans, settings.secrets)))
      .catch((error: unknown) => {
        if (signal.aborted) return {}
        throw new Error(settings.secrets.redact(messageOf(error)))
      })
    if (signal.aborted) this.#skipIfStopped(test, signal)
    try {
      return sealCell(this.context.runDir, cell, files, this.context.sitting, settings.secrets)
    } catch (error) {
      this.stop('evidence could not be written')
      throw error
    }
  }

  #skipIfStopped(test: TestContext, signal: AbortSignal): void {
    if (signal.aborted) this.stop('it was interrupted')
    if (this.#stopped === undefined) return
    test.task.meta.stopped = this.#stopped
    test.skip(this.#stopped)
  }

  #read(cell: string, test: TestContext): StoredCell | undefined {
    try {
      return readCell(this.context.runDir, cell)
    } catch (error) {
      if (!(error instanceof DamagedEvidence)) throw error
      if (!this.context.replay) return undefined
      test.task.meta.source = 'damaged'
      throw error
    }
  }
}
