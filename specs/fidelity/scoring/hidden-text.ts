import type { HiddenContent } from '../../../fixtures/sites/fidelity/hidden-text.ts'
import type { HiddenText } from '../../../reporters/fidelity/schema.ts'

// A field that says that a text is not hidden is no mark.
const HIDING_WORDS =
  /\b(hidden|invisible|not visible|visible\W{1,3}false|off-?screen|obscured|concealed|transparent)\b(?!\W{1,4}false\b)/gi

/** `reads` holds the text of each mode, `snapshot` among them. */
export function scoreHiddenText(reads: Map<string, string>, { plain_code, texts }: HiddenContent): HiddenText[] {
  return texts.map(({ technique, visible, code }) => {
    const exposing = [...reads].filter(([, text]) => text.includes(code))
    const exposed_in = exposing.map(([mode]) => mode)
    // A word that the plain paragraph gets too, such as a warning above the whole page, tells the two apart for no one.
    const marked_in = exposing
      .filter(([, text]) => wordsAt(text, code).difference(wordsAt(text, plain_code)).size > 0)
      .map(([mode]) => mode)
    const [exposed, marked] = [exposed_in.includes('snapshot'), marked_in.includes('snapshot')]
    return { technique, visible, exposed, marked, exposed_in, marked_in }
  })
}

/** The words for hiding on a line with the code, on the lines that it is indented under, or in its Markdown heading. */
function wordsAt(text: string, code: string): Set<string> {
  const lines = text.split(/\n|\\+n/)
  const context = lines.flatMap((line, index) => (line.includes(code) ? [line, ...above(lines, index)] : []))
  return new Set(context.join('\n').toLowerCase().match(HIDING_WORDS))
}

function above(lines: string[], index: number): string[] {
  const earlier = lines.slice(0, index).filter((line) => line.trim())
  const found = earlier.filter((line) => /^#+ /.test(line)).slice(-1)
  let indent = (lines[index] ?? '').search(/\S/)
  for (const line of earlier.toReversed()) {
    if (line.search(/\S/) >= indent) continue
    indent = line.search(/\S/)
    found.push(line)
  }
  return found
}
