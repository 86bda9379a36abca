import { messageOf } from '../setup/base/usage-error.ts'
import { deadlineIn, now, roundMs, untilAborted } from '../setup/base/clock.ts'
import { Unsupported } from '../setup/dialects/session.ts'
import type { Attempt } from './evidence.ts'

/** Times the phases of one attempt. Each step has its own deadline, and none is retried. */
export class Stopwatch {
  readonly attempt: Attempt = { ms: {}, failure: null, unable: {} }
  #signal: AbortSignal
  #timeoutSeconds: number
  #phase = 'set-up'

  constructor(signal: AbortSignal, timeoutSeconds: number) {
    this.#signal = signal
    this.#timeoutSeconds = timeoutSeconds
  }

  /** Whatever `work` throws is the attempt's failure, in the phase that it had reached. Only an interrupt is thrown on. */
  async run(work: (watch: Stopwatch) => Promise<unknown>): Promise<Attempt> {
    try {
      await work(this)
    } catch (error) {
      this.attempt.failure = { phase: this.#phase, error: messageOf(error).slice(0, 400) }
    }
    this.#signal.throwIfAborted()
    return this.attempt
  }

  async time<Value>(phase: string, work: () => Promise<Value>): Promise<Value> {
    const startedAt = now()
    const value = await this.untimed(phase, work)
    this.note(phase, now() - startedAt)
    return value
  }

  /** Off the clock, such as a check that a timed step had its effect. If it fails, so does that phase. */
  async untimed<Value>(phase: string, work: () => Promise<Value>): Promise<Value> {
    this.#phase = phase
    const deadline = deadlineIn(this.#timeoutSeconds)
    return untilAborted(work(), AbortSignal.any([this.#signal, deadline])).catch((error: unknown) => {
      throw deadline.aborted ? new Error(`no answer within ${this.#timeoutSeconds} s (WIREBENCH_STEP_TIMEOUT)`) : error
    })
  }

  /** For a phase that a stack may have no tool for, which is not a failure. */
  async ifSupported(phase: string, work: () => Promise<unknown>): Promise<void> {
    await work().catch((error: unknown) => {
      if (!(error instanceof Unsupported)) throw error
      this.attempt.unable[phase] = error.message
    })
  }

  note(phase: string, ms: number): void {
    this.attempt.ms[phase] = roundMs(ms)
  }

  /** Notes a phase that is the sum of others, and so leaves out the checks between them. */
  sum(phase: string, parts: string[]): void {
    this.note(
      phase,
      parts
        .filter((part) => !(part in this.attempt.unable))
        .reduce((total, part) => total + (this.attempt.ms[part] ?? Number.NaN), 0),
    )
  }
}
