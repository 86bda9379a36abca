import { setTimeout as sleep } from 'node:timers/promises'
import { FIELDS, type PageNode } from '../../../fixtures/playbook/node.ts'
import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { Unsupported } from '../session.ts'

/** For the server to catch up with what cut a call short. A model takes longer than this to write its next call. */
const PAUSE_MS = 500

/** A statement for a tool that runs code. */
export interface Step {
  code: string
  /** It changes nothing, so it can be sent again. */
  onlyWaits?: boolean
  /** It may leave the page, which ends a script that runs in it. */
  endsCall?: boolean
}

/**
 * Runs steps in one call, and gives the value of `expression` after them. Nothing if a dialog or a new page cut the call
 * short.
 */
export type Send<Own extends Step = Step> = (steps: Own[], expression?: string) => Promise<unknown>

/** Holds steps back until something must be seen, so that one call does all that can be written from the last look. */
export class Batch<Own extends Step = Step> {
  #send: Send<Own>
  #wait: (ms: number) => Own
  #holds: boolean
  #held: Own[] = []
  #pause: { since: number; isTaken: boolean } | undefined

  constructor(send: Send<Own>, wait: (ms: number) => Own, holds = false) {
    this.#send = send
    this.#wait = wait
    this.#holds = holds
  }

  hold(...steps: Own[]): void {
    this.#keepPause()
    this.#held.push(...steps)
    const pause = { since: performance.now(), isTaken: false }
    this.#pause = pause
    // A playbook that goes straight on never lets the event loop turn, however slow the machine is.
    setImmediate(() => (pause.isTaken = true))
  }

  async add(...steps: Own[]): Promise<void> {
    this.hold(...steps)
    if (!this.#holds) await this.sendHeld()
  }

  /** An open dialog blocks the tool, so its answer must be in place before the steps that open it. */
  async answerDialog(step: Own): Promise<void> {
    if (this.#held.length === 0) throw new Unsupported('its one tool cannot answer a dialog that is already open')
    this.#held.unshift(step)
  }

  async ask(expression: string): Promise<unknown> {
    const steps = await this.#lastCall()
    const waits = steps.filter(({ onlyWaits }) => onlyWaits)
    const value =
      (await this.#send(steps, expression)) ?? (await sleep(PAUSE_MS).then(() => this.#send(waits, expression)))
    if (value === undefined) throw new Stuck('the code returned no value')
    return value
  }

  async sendHeld(): Promise<void> {
    const steps = await this.#lastCall()
    if (steps.length > 0) await this.#send(steps)
  }

  /** A playbook that slept meant the page to have that time after the steps, and they have not yet run. */
  #keepPause(): void {
    const ms = this.#pause?.isTaken ? Math.round((performance.now() - this.#pause.since) / 100) * 100 : 0
    if (ms > 0) this.#held.push(this.#wait(ms))
    this.#pause = undefined
  }

  /** Sends the steps that must end a call, with those before them, and gives the rest. */
  async #lastCall(): Promise<Own[]> {
    this.#keepPause()
    const steps = this.#held.splice(0)
    for (let end; (end = steps.findIndex(({ endsCall }) => endsCall) + 1) > 0;) await this.#send(steps.splice(0, end))
    return steps
  }
}

/** A click on it enters something into a form, and so leads to no other page. */
export function isEntry({ role }: PageNode): boolean {
  return role === 'option' || FIELDS.includes(role)
}

/** A text as a person would write it in code. Double quotes would each cost an escape in the call. */
export function literal(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`
}
