import { count } from '../terminal.ts'

const LIST = new Intl.ListFormat('en-GB')
const MOST_PARTS = 3

/** "a, b and c", or the first few and how many more, so that a sentence stays one. */
export function some(items: string[], most = 3): string {
  const shown = items.slice(0, most).map((item) => clip(item, 200))
  return LIST.format(items.length > most ? [...shown, `${count(items.length - most)} more`] : shown)
}

/** Of figures that are sorted. Many are given as their two ends, and the tables have the rest. */
export function inOrder(parts: string[]): string {
  return parts.length > MOST_PARTS ? `between ${some([parts[0] ?? '', parts.at(-1) ?? ''])}` : some(parts)
}

/** Such as "6 of 6 on each of a and b, and 5 of 6 on c". Each figure starts with its number. */
export function onEach(figures: [name: string, figure: string][]): string {
  const parts = [...Map.groupBy(figures, ([, figure]) => figure)].map(([figure, own]) => {
    const names = own.map(([name]) => name)
    return `${figure} on ${names.length > 1 ? 'each of ' : ''}${some(names)}`
  })
  const size = (part: string): number => Number.parseInt(part.replaceAll(',', ''))
  if (parts.length > MOST_PARTS) return inOrder(parts.sort((a, b) => size(a) - size(b)))
  return parts.length < figures.length ? parts.join(', and ') : some(parts)
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text
}
