export function code(text: string | undefined): string {
  return text ? `\`${text}\`` : ''
}

export function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
  return [line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line)].join('\n')
}

/** `manual` is the page of docs/ that explains what this one lists. */
export function referencePage(title: string, manual: string, blocks: string[]): string {
  const mark = '<!-- Generated from the doc comments in the source by "npm run generate". -->'
  return `${[mark, `# ${title}`, `[The manual](../${manual}) has examples.`, ...blocks].join('\n\n')}\n`
}
