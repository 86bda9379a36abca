import { wordsOf } from './words.ts'

/** The ids of pages or sessions in an answer, in order. `parameter` is the one that takes them. */
export function idsIn(answer: string, parameter: string): string[] {
  const text = answer.replaceAll('\\"', '"').replaceAll('\\n', '\n')
  const labelled = (label: string): RegExp =>
    new RegExp(String.raw`\b${label}["']?\s*[:=]\s*["'\x60]?([\w.:-]*\w)`, 'gi')
  const patterns = [
    labelled(wordsOf(parameter).replaceAll(' ', '[ _-]?')),
    /^[-* ]*\[?(\d+)[\]:.)] /gm,
    labelled(String.raw`(?:(?:context|session|page|tab|target|browser|instance)[ _-]?)?(?:id|handle|index)`),
    /^\s*"?([\w.:-]+)"?\s*$/g,
    /\b([a-z]+[_-]\w*\d[\w-]*|[\da-f][\da-f-]{15,})\b/gi,
  ]
  const found = patterns.map((pattern) => Array.from(text.matchAll(pattern), ([, id = '']) => id))
  return found.find((ids) => ids.length > 0) ?? []
}
