import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { type PageNode, View } from '../../../fixtures/playbook/view.ts'
import type { CalibrationSite } from '../../../fixtures/sites/calibration/site.ts'
import { untilAborted } from '../../base/clock.ts'
import { poll } from '../../base/poll.ts'
import { messageOf } from '../../base/usage-error.ts'
import type { McpClient } from '../client.ts'
import type { Session, Verbs } from '../dialect.ts'
import { sessionOf, Unsupported } from '../session.ts'
import { verbsOn } from './compile.ts'
import type { Known } from './guess.ts'
import { Line } from './line.ts'
import { type Offer, offersOf } from './offers.ts'
import { patienceFor } from './patience.ts'
import type { Binding, LearnedDialect, Learning, Move, Step } from './spec.ts'

const MOST_GUESSES = 6

export type Connected = Pick<McpClient, 'tools' | 'call' | 'close'>

/** The dialect as far as it is learned, a connection that it drives, and the site that witnesses each trial. */
export class Calibration implements Known {
  readonly site: CalibrationSite
  offers: Offer[]
  readonly dropped: Learning['dropped'] = []
  readonly called = new Set<string>()
  spec: LearnedDialect = { start: [], address: 'text', looks: {}, otherReads: {}, moves: {}, unlearned: [] }
  line: Line
  /** The last answer, as text and as an agent would hand it to its model. */
  answer = { text: '', forModel: '' }
  /** The calibration page is open, as it was served or nearly so. */
  isAtBench = false
  /** How complete a look at it is. */
  wholeScore = Infinity
  /** Its click works on more than links, so other verbs may be made of it. */
  clicksControls = true
  /** Ends what the dialect's start began on the server. */
  end: Step | undefined
  #connect: () => Promise<Connected>
  #client: Connected
  #isOpen = false
  #isHung = false
  #slowestMs = 0
  #view: View | undefined

  constructor(client: Connected, connect: () => Promise<Connected>, site: CalibrationSite) {
    this.#client = client
    this.#connect = connect
    this.site = site
    this.offers = offersOf(client.tools)
    this.line = this.newLine()
  }

  get address(): Known['address'] {
    return this.spec.address
  }

  get handle(): string | undefined {
    return this.spec.handle?.parameter
  }

  get verbs(): Verbs {
    this.line.spec = this.spec
    return verbsOn(this.line)
  }

  newLine(): Line {
    const session: Session = sessionOf({ tools: this.#client.tools, call: (tool, args) => this.#call(tool, args) })
    return new Line(this.spec, session)
  }

  /** Tries a change to the dialect, and keeps it if `trial` ends without getting stuck. */
  async keeps(
    verb: string,
    steps: Step[],
    change: Partial<LearnedDialect>,
    trial: () => Promise<unknown>,
  ): Promise<boolean> {
    const before = this.spec
    this.line.spec = this.spec = { ...before, ...change }
    try {
      await trial()
      return true
    } catch (error) {
      if (!(error instanceof Stuck || error instanceof Unsupported)) throw error
      const call = steps.map(({ tool, args }) => `${tool} ${JSON.stringify(args)}`).join(', then ')
      this.dropped.push({ verb, call, why: error.message.replaceAll(this.site.url, '{url}') })
      this.line.spec = this.spec = before
      this.isAtBench = false
      if (this.#isHung) await this.#restart()
      return false
    }
  }

  /** Keeps the first binding that passes the trial, with what the trial found out about it. */
  async learn(move: Move, bindings: Binding[], trial: () => Promise<Partial<Binding> | void>): Promise<boolean> {
    for (const binding of bindings.slice(0, MOST_GUESSES)) {
      const moves = { ...this.spec.moves, [move]: binding }
      const passes = async (): Promise<void> => this.amend(move, { ...binding, ...(await trial()) })
      if (await this.keeps(move, binding.steps, { moves }, passes)) return true
    }
    return false
  }

  amend(move: Move, binding: Binding | undefined): void {
    const { [move]: _, ...others } = this.spec.moves
    this.line.spec = this.spec = { ...this.spec, moves: binding ? { ...others, [move]: binding } : others }
  }

  /** Notes a move that is missing although the server seems to have a tool for it. */
  doubt(move: Move, plausible: unknown[]): void {
    if (!this.spec.moves[move] && plausible.length > 0 && !this.spec.unlearned.includes(move))
      this.spec.unlearned.push(move)
  }

  /** Opens the calibration page, unless it is open. */
  async toBench(): Promise<void> {
    if (this.isAtBench) return
    this.site.seen = []
    await this.verbs.open(this.site.url)
    await this.saw('sent', 3)
    await this.line.settle()
    this.#isOpen = this.isAtBench = true
    this.#view = undefined
  }

  /** An element of the calibration page, as the dialect reads it. The site's memory starts afresh. */
  async find(name: string): Promise<PageNode> {
    await this.toBench()
    // Where an action's answer shows the page, it may give every element a new reference.
    this.#view = this.#view && this.line.shown.nodes.length > 0 ? this.line.shown : new View(await this.verbs.read())
    let node = controlIn(this.#view, name)
    const { readAll } = this.verbs
    if (!node && readAll) node = controlIn(new View(await readAll()), name)
    if (!node) throw new Stuck(`the page, as we read it, gives no way to address "${name}"`)
    this.site.seen = []
    return node
  }

  /** Has the next trial read the page anew. */
  forget(): void {
    this.#view = undefined
  }

  /** Gives what the site saw, or gets stuck. */
  async saw(effect: string | RegExp, times = 1): Promise<string> {
    const is = (seen: string): boolean => (typeof effect === 'string' ? seen === effect : effect.test(seen))
    const seen = await poll(() => this.site.seen.findLast(is), { timeoutMs: times * patienceFor('effect') })
    if (seen === undefined) throw new Stuck('the call went through, and the site saw no such effect')
    return seen
  }

  async close(): Promise<void> {
    if (this.end && !this.#isHung) await this.line.run([this.end]).catch(() => {})
    await this.#client.close()
  }

  async #restart(): Promise<void> {
    await this.close()
    this.#client = await this.#connect()
    this.#isHung = this.#isOpen = false
    this.line = this.newLine()
  }

  async #call(tool: string, args: Record<string, unknown>): ReturnType<McpClient['call']> {
    if (this.#isHung) throw new Stuck('an earlier call was never answered')
    this.called.add(tool)
    const startedAt = performance.now()
    let limit = AbortSignal.timeout(
      this.#isOpen ? Math.max(patienceFor('call'), 2 * this.#slowestMs) : patienceFor('start'),
    )
    const before = this.site.seen.length
    const call = this.#client.call(tool, args)
    try {
      const reply = await untilAborted(call, limit).catch((error: unknown) => {
        // A call that has set a field was no wrong guess, however slow its answer is.
        if (!limit.aborted || !this.site.seen.slice(before).some((effect) => effect.includes('='))) throw error
        limit = AbortSignal.timeout(patienceFor('start'))
        return untilAborted(call, limit)
      })
      if (this.#isOpen && !reply.isError)
        this.#slowestMs = Math.max(this.#slowestMs, Math.ceil(performance.now() - startedAt))
      this.answer = { text: reply.texts.join('\n'), forModel: (reply.forModel ?? reply.texts).join('\n') }
      return reply
    } catch (error) {
      // Many servers answer one call at a time, so one that hangs holds up all that follow.
      this.#isHung = limit.aborted || /connection closed|not connected/i.test(messageOf(error))
      throw limit.aborted ? new Stuck(`${tool} did not answer in good time`) : error
    }
  }
}

/** A label has the same name as its control. */
export function controlIn(view: View, name: string): PageNode | undefined {
  const named = view.all({ name }).filter(({ ref }) => ref)
  return named.find(({ role }) => role !== 'text') ?? named[0]
}
