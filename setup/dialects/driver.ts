import { attempt } from '../../fixtures/playbook/attempt.ts'
import { CONTROLS, FIELDS, TICKED } from '../../fixtures/playbook/node.ts'
import type { FormValues, Page, Target } from '../../fixtures/playbook/page.ts'
import { onceShown } from '../../fixtures/playbook/patience.ts'
import { Stuck } from '../../fixtures/playbook/stuck.ts'
import { type PageNode, type Query, type Snapshot, View } from '../../fixtures/playbook/view.ts'
import { literally } from '../../fixtures/playbook/wording.ts'
import { isEntry } from './code/batch.ts'
import type { FieldEntry, Verbs } from './dialect.ts'
import { scrollTo } from './scroll-to.ts'
import { ToolFailure, Unsupported } from './session.ts'

/** For a stack that cannot wait by itself: about ten seconds in all. */
const WAIT_PAUSES_MS = [250, 500, 750, 1000, 1000, 1500, 2000, 3000]

const TYPED = FIELDS.filter((role) => !TICKED.includes(role))

export interface DriverOptions {
  /** One call and one fresh look for each field, where otherwise a form is filled in one call. */
  perField?: boolean
  /** A page that never finishes loading may be usable all the same, so the next look decides whether it opened. */
  looksPastFailedOpen?: boolean
}

/** Turns a playbook's steps into a dialect's verbs, and looks at the page only when the last look is out of date. */
export class Driver implements Page {
  #verbs: Verbs
  #options: DriverOptions
  #url: string | undefined
  #view: View | undefined
  /** Filling a field leaves the view out of date for reading, though its references still hold. */
  #references: View | undefined
  #lastLook: View | undefined
  #failedOpen: ToolFailure | undefined
  /** Something was done since the page was opened, so what is missing may be on its way. */
  #hasActed = false

  constructor(verbs: Verbs, options: DriverOptions = {}) {
    this.#verbs = verbs
    this.#options = options
  }

  async open(url: string): Promise<void> {
    this.#url = new URL(url, this.#url).href
    this.#failedOpen = undefined
    const shown = await this.#verbs.open(this.#url).catch((error: unknown) => {
      if (!(error instanceof ToolFailure && this.#options.looksPastFailedOpen)) throw error
      this.#failedOpen = error
    })
    this.#saw(shown)
    this.#hasActed = false
  }

  async read(): Promise<View> {
    return this.#view ?? this.reread()
  }

  async reread(): Promise<View> {
    return this.#show(await this.#verbs.read())
  }

  async search(text: string): Promise<View> {
    return this.#view ?? (this.#verbs.search ? new View(await this.#verbs.search(text)) : this.reread())
  }

  async addressOf(link: Query): Promise<string | undefined> {
    const view = this.#verbs.readLinks ? new View(await this.#verbs.readLinks()) : await this.read()
    return view.get(link).url
  }

  async click(target: Target): Promise<void> {
    const click = this.#verb('click')
    const node = await this.#locate(target)
    const shown = await click(node)
    if (isEntry(node)) this.#entered(shown)
    else this.#saw(shown)
  }

  async fill(values: FormValues | [Target, string | boolean][]): Promise<void> {
    // Scrolling to one field may take away the reference of another.
    if (!this.#options.perField && !this.#verbs.scrollPage) return this.#fillAtOnce(values)
    const fields = Array.isArray(values)
      ? values.map((pair) => [pair])
      : Object.entries(values).map((pair) => Object.fromEntries([pair]))
    for (const field of fields) {
      await this.#fillAtOnce(field)
      if (this.#options.perField) await this.#lookAtControls()
    }
  }

  async submit(button: string): Promise<void> {
    if (this.#verbs.submit) this.#saw(await this.#verbs.submit(button))
    else await this.click({ role: 'button', name: button })
  }

  async type(target: Target, text: string): Promise<void> {
    this.#entered(await this.#verb('type')(await this.#locate(target, FIELDS), text))
  }

  async typeAtCaret(target: Target, text: string): Promise<void> {
    // An editor's own input may have no size, and so no reference. Single keys need none.
    if (this.#verbs.typeAtCaret && (await attempt(this.#locate(target))))
      return this.#saw(await this.#verbs.typeAtCaret(await this.#locate(target), text))
    for (const character of text) await this.press(character === ' ' ? 'Space' : character)
  }

  async press(key: string): Promise<void> {
    this.#saw(await this.#verb('press')(key))
  }

  async scroll(target: Target, steps: number): Promise<void> {
    this.#saw(await this.#verb('scroll')(await this.#locate(target), steps))
  }

  async hover(target: Target): Promise<void> {
    this.#saw(await this.#verb('hover')(await this.#locate(target)))
  }

  async drag(from: Target, to: Target): Promise<void> {
    this.#saw(await this.#verb('drag')(await this.#locate(from), await this.#locate(to)))
  }

  async upload(target: Target, file: string): Promise<void> {
    const upload = this.#verb('upload')
    const node = await this.#locate(target)
    // Many stacks want the input itself, and not the button that opens it.
    const [input, another] = this.#references?.nodes.filter(({ control, ref }) => control === 'file' && ref) ?? []
    this.#entered(await upload(node.control || another ? node : (input ?? node), file))
  }

  async answerDialog(accept: boolean): Promise<void> {
    this.#saw(await this.#verb('answerDialog')(accept))
  }

  async switchToNewTab(): Promise<void> {
    this.#saw(await this.#verb('switchToNewTab')())
  }

  async waitFor(text: string): Promise<void> {
    if (this.#verbs.waitFor) this.#saw(await this.#verbs.waitFor(text))
    else await onceShown(this, (view) => view.match(new RegExp(literally(text))), WAIT_PAUSES_MS)
  }

  async screenshot(): Promise<Uint8Array> {
    const image = await this.#verb('screenshot')()
    if (!image) throw new Stuck('the stack returned no image')
    return image
  }

  async #fillAtOnce(values: FormValues | [Target, string | boolean][]): Promise<void> {
    if (this.#verbs.fillByLabel && !Array.isArray(values)) return this.#saw(await this.#verbs.fillByLabel(values))
    const fill = this.#verb('fill')
    const pairs = Array.isArray(values)
      ? values
      : Object.entries(values).map(([name, value]) => [{ role: FIELDS, name }, value] as const)
    const entries: FieldEntry[] = []
    for (const [target, given] of pairs) {
      const node = await this.#locate(target, FIELDS)
      const value = TICKED.includes(node.role) ? tickOf(given, node) : TYPED.includes(node.role) ? String(given) : given
      const options = this.#references?.optionsOf(node) ?? []
      const isSelect = options.length > 0 || node.control === 'select' || node.role === 'listbox'
      const option = new View({ nodes: options }).seek({ name: String(value) })
      entries.push({ node, value: option?.name ?? value, isSelect, ...(option && { option }) })
    }
    const references = this.#references
    const shown = await fill(entries).catch((error: unknown) => {
      // A combobox that shows no options may be a select all the same.
      const isInDoubt = ({ node, isSelect }: FieldEntry): boolean => !isSelect && node.role === 'combobox'
      if (!(error instanceof ToolFailure && entries.some(isInDoubt))) throw error
      return fill(entries.map((entry) => (isInDoubt(entry) ? { ...entry, isSelect: true } : entry)))
    })
    this.#saw(shown)
    this.#references ??= references
  }

  async #locate(given: Target, role = CONTROLS): Promise<PageNode> {
    const target = typeof given === 'string' ? { role, name: given } : given
    const node = (await this.#scrollTo(target)) ?? ('depth' in target ? target : await this.#find(target))
    // Some stacks give plain text no reference of its own.
    const handle = node.ref || node.role !== 'text' ? node : this.#references?.parentOf(node)
    if (!handle?.ref)
      throw new Stuck(`the stack gave no reference for the ${node.role} "${node.name}"`, { wanted: node.name })
    return handle
  }

  async #scrollTo(target: PageNode | Query): Promise<PageNode | undefined> {
    const { scrollPage } = this.#verbs
    if (!scrollPage || ('depth' in target && target.ref)) return undefined
    const query = 'depth' in target ? { name: target.name } : target
    return scrollTo(query, this.#references ?? (await this.read()), async (screens) => {
      this.#saw(await scrollPage(screens))
      return this.read()
    })
  }

  async #find(query: Query): Promise<PageNode> {
    const references = this.#references ?? (await this.#lookAtControls())
    // A person writes "Reason" for "Reason *", which must not cost the stack a further look.
    const isBare = query.role === CONTROLS || query.role === FIELDS
    const node =
      references.find(query) ?? (isBare ? references.findLoosely(query) : undefined) ?? (await this.read()).find(query)
    if (node) return node
    this.#references = this.#verbs.readAll ? new View(await this.#verbs.readAll()) : await this.read()
    const lookalike = this.#references.seek(query)
    return lookalike ?? onceShown(this, (view) => view.get(query), this.#hasActed ? undefined : [])
  }

  async #lookAtControls(): Promise<View> {
    if (this.#view || !this.#verbs.readControls) return this.read()
    this.#references = new View(await this.#verbs.readControls())
    return this.#references
  }

  #verb<Name extends keyof Verbs>(name: Name): NonNullable<Verbs[Name]> {
    const verb = this.#verbs[name]
    if (!verb) throw new Unsupported(`the stack has no way to ${name}`)
    return verb
  }

  #saw(snapshot: Snapshot | void): void {
    this.#hasActed = true
    if (snapshot) this.#show(snapshot)
    else this.#view = this.#references = undefined
  }

  /** Code goes on from a field to the next step in the same call, with the references that it was written from. */
  #entered(snapshot: Snapshot | void): void {
    const references = this.#references
    this.#saw(snapshot)
    if (this.#verbs.sendHeld) this.#references ??= references
  }

  #show(snapshot: Snapshot): View {
    const view = new View(snapshot)
    if (this.#failedOpen && !this.#hasArrived(view)) throw this.#failedOpen
    this.#failedOpen = undefined
    this.#url = snapshot.url ?? this.#url
    this.#view = this.#references = this.#lastLook = view
    return view
  }

  /** After an open that failed, a browser may show nothing, an error page of its own, or the page from before. */
  #hasArrived({ url, text }: View): boolean {
    if (url === undefined) return text !== '' && text !== this.#lastLook?.text
    return url === this.#url || (url.startsWith('http') && url !== this.#lastLook?.url)
  }
}

/** A tasks file has only text, in which people write a tick in several ways. */
function tickOf(value: string | boolean, { role, name }: PageNode): boolean {
  if (/^(true|yes|on|checked)$/i.test(String(value))) return true
  if (/^(false|no|off|unchecked)$/i.test(String(value))) return false
  throw new Stuck(`the ${role} "${name}" takes true or false, and not "${value}"`)
}
