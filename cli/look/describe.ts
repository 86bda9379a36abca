import { shortened } from '../../fixtures/playbook/wording.ts'
import { count, plural, table } from '../../reporters/terminal.ts'
import { CUTTING_AGENTS } from './cuts.ts'
import type { Reference } from './reference.ts'
import type { Findings, Sighting } from './sighting.ts'

const MOST_EXAMPLES = 3
const LONGEST_EXAMPLE = 60

/** One page's table, and examples of what each stack dropped and of the hidden text that it handed over. */
export function describePage(page: Reference, sightings: Sighting[], full: boolean): string {
  const seen = sightings.filter((one) => 'tokens' in one)
  const rows = seen.map(({ probe, tokens, dropped, hidden, cutBy }) => [
    probe.id,
    count(tokens),
    ...(['texts', 'controls', 'links'] as const).map((kind) =>
      share(page[kind].length - dropped[kind].length, page[kind]),
    ),
    share(hidden.length, page.hidden),
    cutBy ? share(cutBy.length, CUTTING_AGENTS) : '–',
  ])
  const head = ['Stack', 'Tokens', 'Texts', 'Controls', 'Addresses', 'Hidden texts', 'Agents that cut it']
  const details = sightings.flatMap((one) => {
    const lines = 'failure' in one ? [`It could not show the page: ${one.failure}`] : findingsOf(one, page, full)
    if (one.probe.dialect_assisted)
      lines.push("A script of wirebench's reads its pages, so this is not the stack's own choice.")
    return lines.length > 0 ? [[one.probe.id, ...lines.map((line) => `  ${line}`)].join('\n')] : []
  })
  const results = full ? seen.map((one) => `${one.probe.id} returned:\n${one.results.join('\n')}`) : []
  return [headingOf(page), ...(rows.length > 0 ? [table(head, rows)] : []), ...details, ...results].join('\n\n')
}

function headingOf({ url, end, status = 200, title, changing, texts }: Reference): string {
  const isMoved = new URL(end).pathname.replace(/\/$/, '') !== new URL(url).pathname.replace(/\/$/, '')
  const login = 'If it needs a login, give --storage-state.'
  return [
    title ? `${url} · ${title}` : url,
    isMoved && `It leads to ${end}. ${login}`,
    status >= 400 && `It answers with the status ${status}. ${[401, 403].includes(status) ? login : ''}`.trim(),
    texts.length === 0 && 'A plain Chromium shows no text on it.',
    changing > 0 && `Left out, as they changed between two visits: ${plural(changing, 'text')}.`,
  ]
    .filter(Boolean)
    .join('\n')
}

function share(part: number, whole: unknown[]): string {
  return whole.length > 0 ? `${count(part)}/${count(whole.length)}` : '–'
}

function findingsOf({ dropped, hidden, cutBy }: Findings, page: Reference, full: boolean): string[] {
  const list = (title: string, texts: string[]): string[] => {
    const quoted = texts.map((text) => text.replaceAll(/\s+/g, ' ').trim())
    if (full) return texts.length > 0 ? [`${title}:`, ...quoted.map((text) => `  ${text}`)] : []
    const some = quoted.slice(0, MOST_EXAMPLES).map((text) => `"${shortened(text, LONGEST_EXAMPLE)}"`)
    const more = texts.length > MOST_EXAMPLES ? ` and ${count(texts.length - MOST_EXAMPLES)} more` : ''
    return texts.length > 0 ? [`${title}: ${some.join(', ')}${more}`] : []
  }
  const hasNoAddress = page.links.length > 0 && dropped.links.length === page.links.length
  return [
    ...list('Drops the text', dropped.texts),
    ...list('Gives no reference for', dropped.controls),
    ...(hasNoAddress ? ["Gives no link's address in its usual snapshot"] : list('Drops the address', dropped.links)),
    ...list('Hands over hidden text', hidden),
    ...(cutBy?.length ? [`Would be cut by ${cutBy.join(', ')}`] : []),
  ]
}
