import { showValue } from '../../setup/evidence/differences.ts'
import { versionLabel } from '../../setup/stacks/version.ts'
import { csv } from '../csv.ts'
import { markdownTable, markdownText } from '../markdown.ts'
import { describeChange } from '../statistics/wording.ts'
import { count, duration, mebibytes, paint, plain, plural, table } from '../terminal.ts'
import type { CompareDocument, ComparedArms, Flip, Measure, Moved } from './schema.ts'
import { tokensGained, type ToolChange, whatBecameOf } from './tools.ts'

const MAX_ROWS = 20

/** GitHub refuses a longer comment than 65,536 characters. */
const MAX_MARKDOWN = 60_000

const COSTS_BY_TASK =
  "The costs of tasks are geometric means over the tasks that both sides solved, and so differ from the medians in each run's own report."

const MAX_MOVED = 5

interface Format {
  heading(text: string, level: number): string
  list(lines: string[]): string
  table(head: string[], rows: string[][], left: number): string
}

export function compareText(document: CompareDocument): string {
  const format: Format = {
    heading: (text) => paint('bold', plain(text)),
    list: (lines) => lines.map(plain).join('\n'),
    table: (head, rows, left) =>
      table(
        head,
        rows.map((row) => row.map(plain)),
        left,
      ),
  }
  const colour = document.verdict === 'pass' ? 'green' : 'red'
  return [...details(document, format), paint(colour, format.list([headline(document), ...document.problems]))].join(
    '\n\n',
  )
}

/** For a comment on a pull request: the verdict first, and the arms that regressed next. */
export function compareMarkdown(document: CompareDocument): string {
  const format: Format = {
    heading: (text, level) => `${'#'.repeat(level)} ${markdownText(text)}`,
    list: (lines) => lines.map((line) => `- ${markdownText(line)}`).join('\n'),
    table: markdownTable,
  }
  const problems = document.problems.length > 0 ? [format.list(document.problems)] : []
  const text = [format.heading(`wirebench: ${headline(document)}`, 2), ...problems, ...details(document, format)].join(
    '\n\n',
  )
  return text.length > MAX_MARKDOWN
    ? `${text.slice(0, text.lastIndexOf('\n', MAX_MARKDOWN))}\n\nThe rest is in compare.json.\n`
    : `${text}\n`
}

export function compareCsv({ arms }: CompareDocument): string {
  return csv(
    arms.flatMap(({ suite, base, head, measures }) =>
      measures.map(({ name, interval, moved, ...measure }) => ({
        suite,
        base_arm: base,
        head_arm: head,
        measure: name,
        ...measure,
        low: interval?.low,
        high: interval?.high,
        tasks_beyond_chance: moved.filter(({ beyond_chance }) => beyond_chance).length,
      })),
    ),
  )
}

function headline({ verdict, arms }: CompareDocument): string {
  const failed = arms.flatMap(regressionsOf)
  const regressions = failed.length > 0 ? plural(failed.length, 'regression') : 'No regression'
  const partial = arms.filter(({ not_compared }) => not_compared.length > 0).length
  const caveat = partial > 0 ? ` Changed tasks or dialects were left out of ${plural(partial, 'arm')}.` : ''
  if (verdict !== 'not_valid') return `${regressions} in ${plural(arms.length, 'arm')} compared.${caveat}`
  return `The comparison is not valid${failed.length > 0 ? `, and shows ${regressions}` : ''}.`
}

function details({ arms, notes, setup_differences, thresholds }: CompareDocument, format: Format): string[] {
  const setup = new Map(
    setup_differences.map(({ path, base, head }) => [path, `${path}: ${showValue(base)} → ${showValue(head)}`]),
  )
  const time = thresholds.time === null ? 'Time is not gated.' : `Time may rise by ${thresholds.time}%.`
  const limits = `Allowed: ${thresholds.correctness} points fewer passes, ${thresholds.tokens}% more tokens, ${thresholds.calls}% more calls. ${time}`
  return [
    ...arms
      .toSorted((a, b) => regressionsOf(b).length - regressionsOf(a).length)
      .flatMap((arm) => section(arm, format)),
    ...(setup.size > 0
      ? [format.heading('What differs between the set-ups', 3), format.list(capped([...setup.values()], String))]
      : []),
    format.list([limits, ...(arms.some(({ by_task }) => by_task) ? [COSTS_BY_TASK] : []), ...notes]),
  ]
}

function section(arm: ComparedArms, format: Format): string[] {
  const { suite, kind, base, head, base_version, head_version, flipped } = arm
  const names = base === head ? base : `${base} → ${head}`
  const labels = [
    versionLabel({ version: base_version, version_source: arm.base_version_source }),
    versionLabel({ version: head_version, version_source: arm.head_version_source }),
  ]
  const versions = [...new Set(labels.map((label) => label ?? 'unknown'))].join(' → ')
  const centres = arm.by_task ? ['Base geomean', 'Head geomean'] : ['Base', 'Head']
  const moved = arm.measures.flatMap(movedRows)
  const tools = capped(arm.tools.map(toolRow), (more) => [more, '', '', '', ''])
  const rows = arm.measures
    .filter(
      (measure) =>
        measure.kind === 'correctness' ||
        !['unchanged', 'not_measured'].includes(measure.verdict) ||
        (arm.by_task && measure.n > 0),
    )
    .map(measureRow)
  return [
    format.heading(`${suite}: ${names} (${kind}, ${versions})`, 3),
    format.table(['Measure', 'Verdict', ...centres, 'Change (95% interval)', 'Pairs'], rows, 2),
    ...(moved.length > 0 ? [format.table(['Moved most', 'Measure', 'Verdict', 'Base', 'Head'], moved, 3)] : []),
    ...(flipped.length > 0
      ? [
          format.table(
            ['Flipped', 'Verdict', 'Base', 'Head'],
            capped(flipped.map(flipRow), (more) => [more, '', '', '']),
            2,
          ),
        ]
      : []),
    ...(tools.length > 0 ? [format.table(['Tool', 'Schema', 'Base', 'Head', 'Tokens'], tools, 2)] : []),
  ]
}

function toolRow(tool: ToolChange): string[] {
  return [tool.name, whatBecameOf(tool), count(tool.base), count(tool.head), tokensGained(tool)]
}

function measureRow(measure: Measure): string[] {
  const { name, kind, verdict, base, head, n } = measure
  const show = (value: number | null): string => {
    if (kind === 'time' || value === null) return duration(value)
    if (kind === 'memory') return mebibytes(value)
    return kind === 'correctness' ? `${count(value * 100, 1)}%` : count(value, kind === 'calls' ? 1 : 0)
  }
  const untested = verdict === 'not_distinguishable' && measure.no_interval === 'too_few'
  const word = verdict === 'regression' ? 'REGRESSION' : untested ? 'too few to tell' : verdict.replace('_', ' ')
  return [name, word, show(base), show(head), describeChange(measure), count(n)]
}

function movedRows({ name: measure, moved }: Measure): string[][] {
  const size = ({ base, head }: Moved): number => Math.abs(Math.log(head / base))
  const rows = moved
    .toSorted((a, b) => Number(b.beyond_chance) - Number(a.beyond_chance) || size(b) - size(a))
    .map(({ name, base, head, beyond_chance }) => {
      const verdict = beyond_chance ? 'rose' : head > base ? 'rose, may be chance' : 'fell'
      return [name, measure, verdict, count(base), count(head)]
    })
  const more = [`…and ${rows.length - MAX_MOVED} more in compare.json`, measure, '', '', '']
  return rows.length > MAX_MOVED ? [...rows.slice(0, MAX_MOVED), more] : rows
}

function flipRow({ name, base, head, beyond_chance }: Flip): string[] {
  const fell = head.passes / head.runs < base.passes / base.runs
  const verdict = beyond_chance ? 'broke' : fell ? 'fell, may be chance' : 'rose'
  return [name, verdict, `${base.passes}/${base.runs}`, `${head.passes}/${head.runs}`]
}

function capped<Row>(rows: Row[], rowFor: (more: string) => Row): Row[] {
  return rows.length > MAX_ROWS
    ? [...rows.slice(0, MAX_ROWS), rowFor(`…and ${rows.length - MAX_ROWS} more in compare.json`)]
    : rows
}

function regressionsOf({ measures }: ComparedArms): Measure[] {
  return measures.filter(({ verdict }) => verdict === 'regression')
}
