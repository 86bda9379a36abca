import type { Address } from './reader.ts'
import { attributeSelector } from './selectors.ts'

/** Where an element is, in both languages. A part is missing where that language cannot reach it. */
export interface Path {
  css?: string
  xpath?: string
}

export const BODY: Path = { css: 'body', xpath: '//body' }

/** The attributes by which a server marks elements for its own tools. */
const MARKS = /^(?:data-)?(?:[a-z]+-)?(?:ref|uid|bid|mmid|index|node-?id|element-?id)$/

/**
 * Gives the path of each child of an element. A server may have removed scripts, styles or hidden elements, so a
 * child is named by an attribute that it alone has, and otherwise counted among the children with its tag only. In a page
 * that is abridged but keeps each element's place, only an id is trusted to be unique.
 */
export function pathFinder(root: Element, isAbridged: boolean): (parent: Element, path: Path) => Map<Element, Path> {
  const counts = new Map<string, number>()
  for (const element of descendantsOf(root)) {
    for (const { css } of namesOf(element)) counts.set(css, (counts.get(css) ?? 0) + 1)
  }

  return (parent, { css, xpath }) => {
    const seen = new Map<string, number>()
    const paths = new Map<Element, Path>()
    for (const child of parent.children) {
      const tag = child.localName
      const nth = (seen.get(tag) ?? 0) + 1
      seen.set(tag, nth)
      // A browser puts a tbody around rows that the source left bare.
      const isBareRow = tag === 'tr' && parent.localName === 'table'
      const isInShadow = css?.includes('>>>')
      const own = namesOf(child).find(
        (name) => counts.get(name.css) === 1 && (!isAbridged || name.xpath.startsWith('//*')),
      )
      const step = css?.endsWith('>>>') ? ' ' : isBareRow ? ' > tbody > ' : ' > '
      const byPlace = {
        css: css && `${css}${step}${tag.replaceAll(':', '\\:')}:nth-of-type(${nth})`,
        xpath: xpath && `${xpath}/${isBareRow ? 'tbody/' : ''}${tag}[${nth}]`,
      }
      paths.set(child, own && css && !isInShadow ? own : byPlace)
    }
    return paths
  }
}

export function refOf(element: Element, path: Path, address: Address): string | undefined {
  if (address === 'css' || address === 'xpath') return path[address]
  const marks = Array.from(element.attributes).filter(
    ({ name, value }) => MARKS.test(name) || (name === 'id' && /^\d+$/.test(value)),
  )
  return marks.find(({ value }) => address === 'ref' || /^\d+$/.test(value))?.value
}

/** With those in shadow roots, which a query would pass over. */
function descendantsOf(root: Element): Element[] {
  const elements = [root]
  for (const element of elements) for (const child of element.children) elements.push(child)
  return elements
}

function namesOf(element: Element): Required<Path>[] {
  const tag = element.localName
  // A grid that draws only some of its rows moves them among their siblings as it scrolls.
  const sets = [['id'], ['aria-rowindex'], ...(tag === 'a' ? [['href']] : [['name'], ['name', 'value']])]
  return sets.flatMap((keys) => {
    const pairs = keys.map((key) => [key, element.getAttribute(key) ?? ''] as const)
    if (pairs.some(([, value]) => !value || value.includes('"'))) return []
    // What is typed into a field is not its attribute in the browser, though a server may show it as one.
    if (keys.includes('value') && !/^(?:radio|checkbox|submit)$/.test(element.getAttribute('type') ?? '')) return []
    const prefix = keys[0] === 'id' ? '' : tag
    return {
      css: prefix + pairs.map(([key, value]) => attributeSelector(key, value)).join(''),
      xpath: `//${prefix || '*'}${pairs.map(([key, value]) => `[@${key}="${value}"]`).join('')}`,
    }
  })
}
