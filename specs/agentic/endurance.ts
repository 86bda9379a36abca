import { setTimeout as sleep } from 'node:timers/promises'
import type { RunDetail } from '../../reporters/agentic/record.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import { passes } from '../../setup/witnesses/gateway/failure.ts'
import { readRecord, type RecordLine } from '../../setup/witnesses/gateway/record.ts'

const ERRORS_IN_A_ROW = 3
const WAITS_IN_A_ROW = 5
const FIRST_WAIT_MS = 5000
const LONGEST_WAIT_MS = 600_000

/** Decides, from each attempt that used a model, whether to try the cell again and whether the run is worth going on with. */
export class Endurance {
  /** Why the run is not worth going on with. */
  givenUp: string | undefined
  #errors = 0
  #waits = 0
  #notBefore = 0

  /** Takes note of a fresh attempt, and says whether the cell is to be measured once more. */
  wantsAnother({ outcome, outcome_reason: reason, outcome_detail: detail }: RunDetail, evidence: StoredCell): boolean {
    if (passes(reason)) {
      const last = readRecord(evidence.lines<RecordLine>('gateway.jsonl')).at(-1)
      return this.#waitOut(last?.retry_after_ms ?? null, reason === 'rate_limited', detail)
    }
    if (reason === 'out_of_credit') this.#stop(`the account has no credit left (${detail})`)
    this.#waits = 0
    this.#errors = outcome === 'harness_error' && reason !== 'not_learned' ? this.#errors + 1 : 0
    if (this.#errors >= ERRORS_IN_A_ROW)
      this.#stop(`${this.#errors} harness errors in a row, the last because ${detail}`)
    return false
  }

  /** Waits out a rate limit or a busy server, before any clock starts. */
  async ready(signal: AbortSignal): Promise<void> {
    while (Date.now() < this.#notBefore) await sleep(this.#notBefore - Date.now(), undefined, { signal })
  }

  #stop(reason: string): void {
    this.givenUp ??= reason
  }

  #waitOut(told: number | null, isRateLimit: boolean, detail: string | null): boolean {
    const wait = told ?? FIRST_WAIT_MS * 2 ** this.#waits
    const seconds = Math.ceil(wait / 1000)
    if (++this.#waits >= WAITS_IN_A_ROW)
      this.#stop(`${this.#waits} ${isRateLimit ? 'rate limits' : 'busy answers'} in a row (${detail})`)
    else if (wait > LONGEST_WAIT_MS) this.#stop(`the model server asks for a wait of ${seconds} s (${detail})`)
    else {
      console.error(
        `The model server is ${isRateLimit ? 'rate-limiting' : 'busy'}. Waiting ${seconds} s, then measuring the cell afresh.`,
      )
      this.#notBefore = Math.max(this.#notBefore, Date.now() + wait)
      return true
    }
    return false
  }
}
