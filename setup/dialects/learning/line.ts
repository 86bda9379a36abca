import { setTimeout as sleep } from 'node:timers/promises'
import { attempt } from '../../../fixtures/playbook/attempt.ts'
import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { type PageNode, type Snapshot, View } from '../../../fixtures/playbook/view.ts'
import type { Session } from '../dialect.ts'
import { pageKeys } from '../page-keys.ts'
import { type Address, frameScript, mergeViews, PAGE_SCRIPT, READERS } from '../readers/table.ts'
import { ToolFailure } from '../session.ts'
import { HOLLOW, lackOf, type WatchedSession } from './blame.ts'
import { placeOf, withFrames } from './frames.ts'
import { idsIn } from './ids.ts'
import { fillIn, type Slots } from './slots.ts'
import type { Binding, LearnedDialect, Look, Step } from './spec.ts'

export type Answer = Awaited<ReturnType<Session['call']>>

/** How long a page is given to load, where the server neither waits for it nor has a tool that does. */
const LOAD_MS = 300
/** The pauses before each further look at a page that has not changed. */
const PAUSES_MS = [400, 1200, 2400]
/** The next page arrived during the look. */
const REPLACED = /stale element|context was destroyed|is navigating/i
/** A custom element that opens with another, as one does that gives slots to its parts. */
const COMPOSED = /<[a-z]\w*-[\w-]+(?: [^<>]*)?>\s*<[a-z]\w*-[\w-]+[ >]/
/** What is left of a paragraph around a block, once a server has parsed the page anew. Places in it are then untrue. */
const REPARSED = /<\/div><p><\/p>/

const KEYS: Record<NonNullable<Step['each']>, (slots: Slots) => string[]> = {
  character: ({ text }) => Array.from(String(text), (character) => (character === '\n' ? 'Enter' : character)),
  page: ({ steps }) => pageKeys(Number(steps)),
  // It takes a slider to start at 0 and to move by 1.
  notch: ({ text }) => ['Home', ...Array.from({ length: Number(text) }, () => 'ArrowRight')],
}

/** One connection, driven by a learned dialect. It keeps what later calls depend on. */
export class Line {
  spec: LearnedDialect
  /** The id that calls carry. */
  handle = 'wirebench'
  /** The last page that the server showed. */
  shown = new View({ nodes: [] })
  lastClicked: PageNode | undefined
  /** The references of the fields that were filled. */
  readonly filled = new Set<string | undefined>()
  readonly session: WatchedSession
  #lookedUp = new Set<string>()
  #isStarted = false
  /** Since when a page may be loading unseen. */
  #leftAt: number | undefined

  constructor(spec: LearnedDialect, session: WatchedSession) {
    this.spec = spec
    this.session = session
  }

  async open(url: string, binding: Binding): Promise<Snapshot | undefined> {
    if (!this.#isStarted) this.#takeHandle('start', await this.run(this.spec.start))
    this.#isStarted = true
    this.#leftAt = undefined
    const answer = await this.run(binding.steps, { url })
    this.#takeHandle('open', answer)
    // The same page may be opened twice, so one that has not changed is no sign of anything.
    this.shown = new View({ nodes: [] })
    return this.#after(binding, answer, true)
  }

  /** `mayLeave`: the action may lead to another page. */
  async act(binding: Binding, slots: Slots, mayLeave = false): Promise<Snapshot | undefined> {
    this.session.onAct?.(binding, slots)
    if (slots.frame === undefined) return this.#after(binding, await this.run(binding.steps, slots), mayLeave)
    const { inFrame, steps } = binding
    await (inFrame ? this.run(inFrame, slots) : this.#inFrame(slots.frame, () => this.run(steps, slots)))
    if (mayLeave) this.#leftAt = performance.now()
    return undefined
  }

  /** Gives the last step's answer. */
  async run(steps: Step[], slots: Slots = {}): Promise<Answer> {
    let answer: Answer = { text: '', images: [] }
    for (const { tool, args, each } of steps) {
      for (const key of each ? KEYS[each](slots) : [slots.key])
        answer = await this.#call(tool, fillIn(args, { handle: this.handle, ...slots, key: this.#spelt(String(key)) }))
    }
    return answer
  }

  /** The slots that name an element. */
  at(node: PageNode): Slots {
    if (this.#mayHaveHiddenTwin(node))
      this.session.onMakeshift?.(`wirebench chose one ${node.role} of several from markup, where any may be hidden`)
    const { frame, ref } = placeOf(node)
    const { prefix = '' } = this.spec
    return { target: prefix + ref, name: node.name, ...(frame && { frame: prefix + frame }) }
  }

  /** Looks at the page, and does not take the page from before an action for the one that it led to. */
  async look(look: Look, controls?: Look): Promise<Snapshot> {
    const once = async (): Promise<Snapshot> => {
      const page = await this.#lookOnce(look)
      const whole = controls ? mergeViews(page, await this.#lookOnce(controls).catch(noControls)) : page
      return withFrames(whole, (frame) => this.#lookInto(String(this.at(frame).target), look).catch(noPage))
    }
    if (controls) this.session.onMakeshift?.('wirebench put the page together from the answers of two tools')
    if (await this.settle()) {
      for (const pause of PAUSES_MS) {
        const page = await once().catch(noPage)
        if (page && this.#isNew(page)) return this.#show(page)
        await sleep(pause)
      }
    }
    const page = await once().catch(async (error: unknown) => {
      if (!(error instanceof ToolFailure && REPLACED.test(error.text))) throw error
      await sleep(LOAD_MS)
      return once()
    })
    return this.#show(page)
  }

  /** Gives a page that may be loading the time to do so, and says whether one may have been. */
  async settle(): Promise<boolean> {
    const since = this.#leftAt
    if (since === undefined) return false
    this.#leftAt = undefined
    const { awaitLoad } = this.spec.moves
    if (awaitLoad) await attempt(this.run(awaitLoad.steps))
    else await sleep(Math.max(0, since + LOAD_MS - performance.now()))
    return true
  }

  async ask({ step }: Pick<Look, 'step'>, slots: Slots = {}): Promise<Answer> {
    return this.run([step], { script: `(document.readyState === 'loading' ? '' : ${PAGE_SCRIPT})`, ...slots })
  }

  /** A model would have to look up a tool that is not listed, so that call is made too, and counts. */
  async #call(tool: string, args: Step['args']): Promise<Answer> {
    const { lookUp, run } = this.spec.unlisted?.[tool] ?? {}
    if (!lookUp || !run) return this.session.call(tool, args)
    if (!this.#lookedUp.has(JSON.stringify(lookUp))) await this.session.call(lookUp.tool, lookUp.args)
    this.#lookedUp.add(JSON.stringify(lookUp))
    return this.session.call(run.tool, fillIn(run.args, { arguments: args }))
  }

  async #inFrame<Value>(frame: unknown, work: () => Promise<Value>): Promise<Value> {
    const { enterFrame, leaveFrame } = this.spec.moves
    if (!enterFrame || !leaveFrame) throw lackOf(this.spec, 'enterFrame', 'do this in a frame')
    await this.run(enterFrame.steps, { frame })
    try {
      return await work()
    } finally {
      await this.run(leaveFrame.steps)
    }
  }

  async #lookInto(frame: string, look: Look): Promise<Snapshot | undefined> {
    const { moves, looks } = this.spec
    if (moves.enterFrame) return this.#inFrame(frame, () => this.#lookOnce(look))
    return looks.frame && this.#lookOnce(looks.frame, { frame, script: frameScript(frame) })
  }

  #mayHaveHiddenTwin({ role, name }: PageNode): boolean {
    if (this.spec.looks.read?.reader !== 'html' || ['text', 'iframe'].includes(role)) return false
    return this.shown.all({ role, name }).length > 1
  }

  #spelt(key: string): string {
    if (!this.spec.keys || key.length === 1) return key
    // WebDriver, whose names these are, takes Backspace for two words.
    return key.replaceAll(/(?<=[a-z])(?=[A-Z])|(?<=Back)(?=space)/g, '_').toUpperCase()
  }

  async #lookOnce(look: Look, slots?: Slots): Promise<Snapshot> {
    const { text } = await this.ask(look, slots)
    const { shadow } = this.spec.looks
    if (shadow && look.reader === 'html' && [HOLLOW, COMPOSED, REPARSED].some((sign) => sign.test(text)))
      return this.#lookOnce(shadow)
    const page = pageIn(text, look, this.spec.address)
    if (!page) throw new NoPage(`${look.step.tool} returned no page that we could read`)
    return page
  }

  #after({ early, shows }: Binding, { text }: Answer, mayLeave: boolean): Snapshot | undefined {
    const { looks, address } = this.spec
    if (early && mayLeave) this.#leftAt = performance.now()
    const page = shows && looks.read ? pageIn(text, looks.read, address) : undefined
    // A lenient reader would take a notice, such as that of a dialog, for a page.
    return page?.nodes.some(({ ref, role }) => ref && role !== 'text') ? this.#show(page) : undefined
  }

  #isNew(page: Snapshot): boolean {
    const { url, text } = new View(page)
    return text !== '' && (text !== this.shown.text || url !== this.shown.url)
  }

  #show(page: Snapshot): Snapshot {
    const before = this.shown
    this.shown = new View(page)
    const clicked = this.lastClicked
    if (clicked && before.nodes.includes(clicked) && this.#hasMoved(clicked))
      this.session.onMakeshift?.(`wirebench clicked "${clicked.name}" by its place, which another took`)
    return page
  }

  /** We cannot tell whether that happened before the click or after it. */
  #hasMoved({ role, name, ref }: PageNode): boolean {
    if (this.spec.address !== 'css' && this.spec.address !== 'xpath') return false
    const successor = this.shown.all({ role }).find((node) => node.ref === ref)
    return !!successor && successor.name !== name && this.shown.all({ role, name }).length > 0
  }

  #takeHandle(from: 'start' | 'open', { text }: Answer): void {
    const { handle } = this.spec
    if (handle?.from !== from) return
    const id = idsIn(text, handle.parameter).at(-1)
    if (id === undefined) throw new Stuck(`the server's answer gave no ${handle.parameter}`)
    this.handle = id
  }
}

class NoPage extends Stuck {}

export function pageIn(text: string, { reader, structured }: Look, address: Address): Snapshot | undefined {
  const page = structured && text.startsWith('{') ? READERS[structured].read(text, address) : undefined
  const read = page ?? READERS[reader].read(text, address)
  if (read || reader !== 'markdown') return read
  // A page of nothing but sentences has none of Markdown's marks.
  return READERS.text.read(text, address)
}

/** A page that is being replaced may fail to be read. */
function noPage(error: unknown): undefined {
  if (error instanceof Stuck) return undefined
  throw error
}

function noControls(error: unknown): Snapshot {
  if (error instanceof NoPage) return { nodes: [] }
  throw error
}
