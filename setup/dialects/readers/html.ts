import type { PageNode, Snapshot } from '../../../fixtures/playbook/view.ts'
import { describe, isFileInput, isHidden, isVisible, linkLabels, takerOfClicksOnText } from './html-elements.ts'
import { parseBody } from './html-parse.ts'
import { BODY, type Path, pathFinder, refOf } from './html-paths.ts'
import type { Address } from './reader.ts'

const TEXT_NODE = 3
/** Browsers nest no deeper when they parse a page. */
const DEEPEST = 512
/** What they hold is their value or is never drawn. */
const CHILDLESS = new Set(['textarea', 'option', 'iframe', 'canvas'])

/** A whole document, or what its body holds. */
export function readHtml(text: string, address: Address): Snapshot | undefined {
  const start = text.search(/<(?:!doctype|html|body)[\s>]|<(?<=(?:^[ \t]{0,99}|: )<)[a-z][\w-]*[\s>]/im)
  if (start < 0 || !/<\/[a-z][\w-]*>/i.test(text)) return undefined
  const markup = text.slice(start)
  const bodyAt = markup.search(/<body[\s>]/i)
  const body = bodyAt < 0 ? `<body>${markup}` : markup.slice(bodyAt)
  const end = body.lastIndexOf('</body>')
  const root = parseBody(end < 0 ? body : body.slice(0, end))
  // Only the page script gives this.
  const url = root.getAttribute('data-page-url') ?? undefined
  root.normalize()
  linkLabels(root)
  const pathsIn = pathFinder(root, url !== undefined)
  const nodes: PageNode[] = []
  let level = 0

  const visit = (element: Element, path: Path, depth: number, inSight: boolean, outerLabel?: string): void => {
    const isSeen = isVisible(element, inSight)
    const node = isSeen ? describe(element) : undefined
    // A server that sends its click to the very element would miss the link that a tab is made of.
    const link = node?.role === 'tab' && element.children.length === 1 ? element.querySelector(':scope > a') : null
    const ref = (link && refOf(link, pathsIn(element, path).get(link) ?? {}, address)) ?? refOf(element, path, address)
    if (node) nodes.push({ ...node, depth, ref })
    if (CHILDLESS.has(element.localName) || level > DEEPEST) return
    level++
    const below = node ? depth + 1 : depth
    const paths = pathsIn(element, path)
    const taker = takerOfClicksOnText(element)
    const label = taker ? refOf(taker, paths.get(taker) ?? path, address) : node ? undefined : outerLabel
    for (const child of element.childNodes) {
      const name = child.nodeType === TEXT_NODE ? child.textContent?.replaceAll(/\s+/g, ' ').trim() : ''
      if (name && isSeen) nodes.push({ role: 'text', name, depth: below, ref: label ?? ref })
      if (!isElement(child)) continue
      if (isHidden(child) || (isFileInput(child) && !isVisible(child, isSeen))) {
        // A button stands for it on the page, but a tool to upload wants the input.
        if (isFileInput(child))
          nodes.push({
            role: 'generic',
            name: '',
            depth: below,
            control: 'file',
            ref: refOf(child, paths.get(child) ?? {}, address),
          })
        continue
      }
      if (child.localName === 'template') linkLabels(child)
      // Both libraries that can reach into a shadow root take this combinator. XPath has none.
      const shadow = child.localName === 'template' && { css: path.css && `${path.css} >>>` }
      visit(child, shadow || (paths.get(child) ?? {}), below, isSeen, label)
    }
    level--
  }
  visit(root, BODY, 0, true)
  return { url, nodes }
}

function isElement(node: Node): node is Element {
  return node.nodeType === 1
}
