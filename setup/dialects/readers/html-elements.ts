import { type PageNode, STATES } from '../../../fixtures/playbook/view.ts'
import { loadHtmlLibraries } from './html-libraries.ts'
import { HOLDS_A_VALUE, roleOfWord } from './roles.ts'

const NEVER_SHOWN = new Set(['head', 'title', 'script', 'style', 'noscript', 'meta', 'link', 'datalist'])
const HIDING = /(?:^|[;\s])display\s*:\s*none/i
/** Markup does not say what a style sheet hides, but these classes mean the same everywhere. */
const HIDING_CLASS = /(?:^|\s)(?:hide|hidden|d-none)(?:\s|$)/
/** As in `hidden md:flex` and `d-none d-md-block`. */
const SHOWN_AT_TIMES = /:|(?:^|\s)d-[a-z]+-/
const SHAPES = /^(?:rect|circle|ellipse|polygon)$/
const INLINE = /^(?:a|abbr|b|cite|code|em|i|label|mark|s|small|span|strong|sub|sup|time|u)$/
const FIELDS_OR_BUTTON = /^(?:input|select|textarea|button)$/
const FIELDS = 'input:not([type=hidden]), select, textarea'
/** Their text is read from the nodes below them, so naming them as well would read a page once for each level. */
const CONTAINERS = /^(?:row|cell|listitem|paragraph|generic)$/

export function isHidden(element: Element): boolean {
  const tag = element.localName
  const classes = element.getAttribute('class') ?? ''
  if (NEVER_SHOWN.has(tag) || element.hasAttribute('hidden')) return true
  // What is kept from screen readers as mere presentation is drawn, as a code editor's lines are.
  const isDrawn = element.getAttribute('role') === 'presentation' && !/hidden/i.test(classes)
  if (element.getAttribute('aria-hidden') === 'true' && !isDrawn) return true
  if (tag === 'template') return !element.hasAttribute('shadowrootmode')
  if (tag === 'dialog') return !element.hasAttribute('open')
  if (tag === 'input' && element.getAttribute('type') === 'hidden') return true
  const parent = element.parentElement
  if (parent?.localName === 'details' && !parent.hasAttribute('open') && tag !== 'summary') return true
  const style = element.getAttribute('style')
  // A script that shows an element again leaves its style empty.
  if (style !== null && /^$|display\s*:/i.test(style)) return HIDING.test(style)
  return HIDING_CLASS.test(classes) && !SHOWN_AT_TIMES.test(classes)
}

/** Tells each field its labels, which the library would otherwise search the whole page for, once for each field. */
export function linkLabels(scope: Element): void {
  const fields = Array.from(scope.querySelectorAll(`${FIELDS}, button, output, meter, progress`))
  const byId = new Map(fields.toReversed().map((field) => [field.id, field]))
  const labels = new Map<Element, Element[]>(fields.map((field) => [field, []]))
  for (const label of scope.querySelectorAll('label')) {
    const id = label.getAttribute('for')
    const field = id ? byId.get(id) : label.querySelector(FIELDS)
    if (field) labels.get(field)?.push(label)
  }
  for (const [field, value] of labels) Object.defineProperty(field, 'labels', { value, configurable: true })
}

/** Nothing for an element that only holds or styles others. */
export function describe(element: Element): Omit<PageNode, 'depth'> | undefined {
  const role = roleOf(element)
  if (!role) return undefined
  const node: Omit<PageNode, 'depth'> = { role, name: nameOf(element, role) }
  if (element.localName === 'select') node.control = 'select'
  if (isFileInput(element)) node.control = 'file'
  if (/^(date|time|datetime-local)$/.test(element.getAttribute('type') ?? '')) node.control = 'date'
  if (FIELDS_OR_BUTTON.test(element.localName) && element.closest('fieldset[disabled]')) node.disabled = true
  const url = role === 'link' ? element.getAttribute('href') : null
  if (url !== null) node.url = url
  const value = valueOf(element, role)
  if (value !== null) node.value = value
  for (const state of STATES)
    if (element.hasAttribute(state) || element.getAttribute(`aria-${state}`) === 'true') node[state] = true
  return node
}

export function isFileInput(element: Element): boolean {
  return element.localName === 'input' && element.getAttribute('type') === 'file'
}

/**
 * A label's words may be clipped to nothing, and those on a drawn shape often let the pointer through to the shape. The
 * group around both will not do, as a server that sends its click to the very element would miss the shape.
 */
export function takerOfClicksOnText(element: Element): Element | undefined {
  if (element.localName !== 'g') return element.localName === 'label' ? element : undefined
  const texts = Array.from(element.querySelectorAll('text')).filter((text) => text.textContent.trim())
  return texts.length === 1 ? Array.from(element.children).find(({ localName }) => SHAPES.test(localName)) : undefined
}

/** Unlike `display`, this is inherited, and an element may undo it. */
export function isVisible(element: Element, inherited: boolean): boolean {
  // An editor stays invisible until its style sheet arrives and overrules that, which leaves no trace in markup.
  if (element.getAttribute('role') === 'application') return inherited
  const own = /(?:^|[;\s])visibility\s*:\s*(\w+)/i.exec(element.getAttribute('style') ?? '')?.[1]
  return own ? own === 'visible' : inherited
}

function roleOf(element: Element): string | undefined {
  const tag = element.localName
  if (!element.hasAttribute('role')) {
    if (tag === 'input') return roleOfWord(tag, element.getAttribute('type') ?? '')
    if (tag === 'select') return element.hasAttribute('multiple') ? 'listbox' : 'combobox'
    if (tag === 'p' || tag === 'iframe') return roleOfWord(tag)
    if (/^(?:|true|plaintext-only)$/.test(element.getAttribute('contenteditable') ?? 'false')) return 'textbox'
  }
  const role = roleOfWord(loadHtmlLibraries().getRole(element) ?? '')
  if (role && !['none', 'presentation', 'text'].includes(role)) return role
  if (['aria-label', 'tabindex', 'draggable'].some((key) => element.hasAttribute(key))) return 'generic'
  return !role && mayBeIcon(element) ? 'img' : undefined
}

/** An empty inline element is there for a style sheet to draw in. */
function mayBeIcon(element: Element): boolean {
  const hook = element.getAttribute('class') || element.getAttribute('id')
  return /^(?:span|i)$/.test(element.localName) && !element.firstChild && !!hook && !/spacer|separator/.test(hook)
}

function nameOf(element: Element, role: string): string {
  if (CONTAINERS.test(role)) return element.getAttribute('aria-label') ?? ''
  const name = loadHtmlLibraries().computeAccessibleName(element, {
    computedStyleSupportsPseudoElements: false,
    getComputedStyle: styleOf,
  })
  // A browser writes these words on a file input.
  const unlabelled = isFileInput(element) ? 'Choose File' : (element.getAttribute('placeholder') ?? '')
  return (name || unlabelled).replaceAll(/\s+/g, ' ').trim()
}

function styleOf(element: Element): CSSStyleDeclaration {
  const display = isHidden(element) ? 'none' : INLINE.test(element.localName) ? 'inline' : 'block'
  return { getPropertyValue: (property: string) => (property === 'display' ? display : '') } as CSSStyleDeclaration
}

function valueOf(element: Element, role: string): string | null {
  if (element.localName === 'textarea') return element.textContent || null
  if (element.localName === 'select') return element.querySelector('option[selected]')?.textContent.trim() ?? null
  if (element.localName === 'iframe') return element.getAttribute('srcdoc')
  if (element.localName === 'option') return element.getAttribute('value') ?? element.textContent.trim()
  return HOLDS_A_VALUE.has(role) ? element.getAttribute('value') : null
}
