import { setTimeout as sleep } from 'node:timers/promises'
import { attempt } from '../../../fixtures/playbook/attempt.ts'
import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { type PageNode, type Snapshot, View } from '../../../fixtures/playbook/view.ts'
import type { Session } from '../dialect.ts'
import { pageKeys } from '../page-keys.ts'
import { type Address, mergeViews, PAGE_SCRIPT, READERS } from '../readers/table.ts'
import { idsIn } from './ids.ts'
import { fillIn, type Slots } from './slots.ts'
import type { Binding, LearnedDialect, Look, Step } from './spec.ts'

export type Answer = Awaited<ReturnType<Session['call']>>

/** How long a page is given to load, where the server neither waits for it nor has a tool that does. */
const LOAD_MS = 300
/** The pauses before each further look at a page that has not changed. */
const PAUSES_MS = [400, 1200, 2400]

/** One connection, driven by a learned dialect. It keeps what later calls depend on. */
export class Line {
  spec: LearnedDialect
  /** The id that calls carry. */
  handle = 'wirebench'
  /** The last page that the server showed. */
  shown = new View({ nodes: [] })
  lastClicked: PageNode | undefined
  #session: Session
  #isStarted = false
  /** Since when a page may be loading unseen. */
  #leftAt: number | undefined

  constructor(spec: LearnedDialect, session: Session) {
    this.spec = spec
    this.#session = session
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
    return this.#after(binding, await this.run(binding.steps, slots), mayLeave)
  }

  /** Gives the last step's answer. */
  async run(steps: Step[], slots: Slots = {}): Promise<Answer> {
    let answer: Answer = { text: '', images: [] }
    for (const { tool, args, each } of steps) {
      const keys =
        each === 'character' ? Array.from(String(slots.text)) : each ? pageKeys(Number(slots.steps)) : [slots.key]
      for (const key of keys)
        answer = await this.#session.call(
          tool,
          fillIn(args, { handle: this.handle, ...slots, key: this.#spelt(String(key)) }),
        )
    }
    return answer
  }

  /** The slots that name an element. */
  at({ ref, name }: PageNode): Slots {
    return { target: `${this.spec.prefix ?? ''}${ref}`, name }
  }

  /** Looks at the page, and does not take the page from before an action for the one that it led to. */
  async look(look: Look, controls?: Look): Promise<Snapshot> {
    const once = async (): Promise<Snapshot> => {
      const page = await this.#lookOnce(look)
      return controls ? mergeViews(page, await this.#lookOnce(controls).catch(noControls)) : page
    }
    if (await this.settle()) {
      for (const pause of PAUSES_MS) {
        const page = await once().catch(noPage)
        if (page && this.#isNew(page)) return this.#show(page)
        await sleep(pause)
      }
    }
    return this.#show(await once())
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

  #spelt(key: string): string {
    return this.spec.keys && key.length > 1 ? key.replaceAll(/(?<=[a-z])(?=[A-Z])/g, '_').toUpperCase() : key
  }

  async #lookOnce(look: Look): Promise<Snapshot> {
    const page = pageIn((await this.ask(look)).text, look, this.spec.address)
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
    this.shown = new View(page)
    return page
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
  return page ?? READERS[reader].read(text, address)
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
