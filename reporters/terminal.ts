import { stripVTControlCharacters, styleText } from 'node:util'

/** Colours text only on a terminal, and never under `NO_COLOR`. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return styleText(style, text)
}

/** Text from a page, a server or a model, on one line and with nothing that a terminal would obey. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replaceAll(/\p{Cc}+/gu, ' ')
}

/** The first `left` columns are aligned left, and the others right. */
export function table(head: string[], rows: string[][], left = 1): string {
  const width = (cell: string): number => stripVTControlCharacters(cell).length
  const widths = head.map((title, column) => Math.max(width(title), ...rows.map((row) => width(row[column] ?? ''))))
  const line = (cells: string[]): string =>
    cells
      .map((cell, column) => {
        const padding = ' '.repeat((widths[column] ?? 0) - width(cell))
        return column < left ? cell + padding : padding + cell
      })
      .join('  ')
      .trimEnd()
  return [
    paint('bold', line(head)),
    paint('dim', line(widths.map((size) => '─'.repeat(size)))),
    ...rows.map(line),
  ].join('\n')
}

/** Making a format costs fifty times as much as using it. */
const formats: Intl.NumberFormat[] = []

/** A dash stands for what was not measured. */
export function count(value: number | null | undefined, digits = 0): string {
  if (value == null) return '–'
  formats[digits] ??= new Intl.NumberFormat('en-US', { maximumFractionDigits: digits })
  return formats[digits].format(value)
}

export function duration(ms: number | null | undefined): string {
  if (ms == null) return '–'
  if (ms < 1000) return `${count(ms, ms < 10 ? 1 : 0)} ms`
  if (ms < 90_000) return `${(ms / 1000).toFixed(1)} s`
  if (ms < 1_200_000) return `${count(ms / 60_000, 1)} min`
  const minutes = Math.round(ms / 60_000)
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`
}

export function mebibytes(bytes: number | null | undefined): string {
  return bytes == null ? '–' : `${count(bytes / 2 ** 20)} MiB`
}

export function plural(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`
}
