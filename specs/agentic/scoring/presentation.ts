/** Removes what is only presentation: Markdown, quotes, dashes, spacing, Unicode form, a closing full stop and letter case. */
export function normalise(text: string): string {
  const flat = plain(text)
    .replaceAll(/[‘’]/g, "'")
    .replaceAll(/["“”„«»「」]/g, '')
    .replaceAll(/[‐–—]/g, '-')
    .replaceAll(/\s{2,}|[^\S ]/g, ' ')
  let end = flat.length
  while (end > 0 && " '.。".includes(flat.charAt(end - 1))) end--
  return flat
    .slice(0, end)
    .replace(/^[ ']+/, '')
    .toLowerCase()
}

/** Without Markdown, in one Unicode form. A mark inside a word is content: `2*3` is not 23. */
export function plain(text: string): string {
  return unicodeForm(text)
    .replaceAll(/\\(?=[*_$%&#])/g, '')
    .replaceAll('&nbsp;', ' ')
    .replaceAll('&amp;', '&')
    .replaceAll(/\[([^[\]]+)\]\([^()]*\)/g, '$1')
    .replaceAll(/[*_`~]+/g, (marks, at: number, all: string) =>
      /^[\p{L}\d]{2}$/u.test(all.charAt(at - 1) + all.charAt(at + marks.length)) ? marks : '',
    )
}

export function unicodeForm(text: string): string {
  if (!/[\u0080-\uFFFF]/.test(text)) return text
  // Normalising sorts each run of combining marks in quadratic time, so a joiner breaks up runs that no language has.
  return text
    .replaceAll(/[\u00AD\u200B\u2060\uFEFF]/g, '')
    .replaceAll(/[\p{M}\uFF9E\uFF9F]{30}/gu, '$&\u034F')
    .normalize('NFKC')
}
