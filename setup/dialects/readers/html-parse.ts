import { loadHtmlLibraries } from './html-libraries.ts'

const SCRIPT_OR_PARAGRAPH = /<script\b[^]*?(?:<\/script>|$)|<(\/?)p(?=[\s>])/gi
const STAND_IN = 'wirebench-p'

/**
 * A page's script may have put a block inside a paragraph. A parser would end the paragraph there, and our selectors
 * would miss. So where every paragraph has its end tag, as in a page written out by a browser, they are taken as given.
 */
export function parseBody(body: string): HTMLElement {
  let unclosed = 0
  const guarded = body.replaceAll(SCRIPT_OR_PARAGRAPH, (whole, slash?: string) => {
    if (slash === undefined) return whole
    unclosed += slash ? -1 : 1
    return `<${slash}${STAND_IN}`
  })
  const root = loadHtmlLibraries().parseHTML(`<html>${unclosed === 0 ? guarded : body}</body></html>`).document.body
  for (const paragraph of root.getElementsByTagName(STAND_IN))
    Object.defineProperty(paragraph, 'localName', { value: 'p' })
  return root
}
