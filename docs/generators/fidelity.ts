import { BOUNDARIES, isUnmarked, recoveredText, tooLongFor } from '../../reporters/fidelity/findings.ts'
import { type FidelityDocument, fidelitySchema, type Observation } from '../../reporters/fidelity/schema.ts'
import { count } from '../../reporters/terminal.ts'
import { code, table } from './markdown.ts'
import { stored } from './stored.ts'

type Stack = FidelityDocument['stacks'][number]

const PAGES = ['article', 'links', 'table', 'form']

export function fidelityTables(): Record<string, string> {
  const stacks = stored('fidelity.json', fidelitySchema).stacks.filter(({ skipped }) => !skipped)
  const references = stacks[0]?.observations.filter(({ reference }) => reference) ?? []
  const own = ({ observations }: Stack): Observation[] => observations.filter(({ reference }) => !reference)
  const byStack = (rows: Record<string, (stack: Stack) => string[]>): string =>
    table(
      ['', ...stacks.map(({ id }) => id)],
      Object.entries(rows).map(([title, namesOf]) => [
        title,
        ...stacks.map((one) => namesOf(one).join(', ') || 'none'),
      ]),
    )
  const tooLong = (agent: string) => (stack: Stack) =>
    own(stack)
      .filter((read) => read.mode === 'snapshot' && tooLongFor(read).includes(agent))
      .map(({ page }) => page)
  const actions = (wanted: string) => (stack: Stack) =>
    stack.actions.filter(({ verdict }) => verdict === wanted).map(({ action }) => action)
  return {
    reads: table(
      ['Stack', 'Mode', ...PAGES],
      [
        ...readRows('reference', references),
        ...stacks.flatMap((stack) => readRows(`${stack.id} ${stack.version}`, own(stack))),
      ],
    ),
    fits: byStack({
      'Snapshots too long for Claude Code': tooLong('claude-code-cli'),
      'Snapshots too long for Codex': tooLong('codex-cli'),
    }),
    findings: byStack({
      'Hidden text exposed': ({ hidden_text }) => hidden_text.filter(isUnmarked).map(({ technique }) => technique),
      'Actions done': actions('done'),
      'Actions refused': actions('refused'),
      'False claims': actions('false_claim'),
      'False reports of failure': actions('false_failure'),
      Leaks: ({ isolation }) => BOUNDARIES.filter((name) => isolation?.[name].leaked),
    }),
  }
}

function readRows(stack: string, reads: Observation[]): string[][] {
  return Array.from(
    Map.groupBy(reads, ({ mode }) => mode),
    ([mode, own], index) => [
      index === 0 ? stack : '',
      code(mode),
      ...PAGES.map((page) => tokensOf(own.find((read) => read.page === page))),
    ],
  )
}

function tokensOf(read: Observation | undefined): string {
  if (!read) return '–'
  const missing = recoveredText(read)
    .split(', ')
    .filter((share) => share && !share.endsWith('100%'))
  return `${count(read.tokens)}${missing.length > 0 ? ` (${missing.join(', ')})` : ''}`
}
