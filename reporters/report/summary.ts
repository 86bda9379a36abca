import { markdownTable, markdownText } from '../markdown.ts'
import { plural } from '../terminal.ts'
import type { Overview } from './overview.ts'
import type { Figure } from './panels.ts'
import { figuresOf, linesIn } from './scorecard-lines.ts'
import { failedGates, GATE_TITLES } from './readiness.ts'
import type { ReportData } from './schema.ts'
import { some } from './wording.ts'

/** `summary.md`: the findings, the scorecards and the gates, short enough for release notes. */
export function summaryOf(data: ReportData): string {
  const { readiness, sections, scorecards, runs } = data
  const failed = failedGates(readiness).map(({ suite, detail }) => `> - ${suite}: ${markdownText(detail)}`)
  const parts = [
    `# wirebench ${failed.length > 0 ? 'investigation' : 'report'}`,
    failed.length > 0 && ['> **This is an investigation, and not a result to publish.**', '>', ...failed].join('\n'),
    ...sections.flatMap(({ overviews }) => overviews.flatMap(overviewText)),
    ...sections.flatMap(({ title, findings }) => [
      `## ${title}`,
      findings.map(({ text, limit }) => `- ${markdownText(text)} _${markdownText(limit)}_`).join('\n'),
    ]),
    ...(scorecards.length > 0 ? ['## Scorecards', scorecardTable(data)] : []),
    '## Publish readiness',
    markdownTable(
      ['Suite', 'Gate', 'Result', 'Detail'],
      readiness.gates.map(({ suite, id, passed, detail }) => [
        suite,
        GATE_TITLES[id],
        passed ? 'passed' : 'FAILED',
        detail,
      ]),
      4,
    ),
    ...readiness.left_out.map(({ file, reason }) => markdownText(`${file} is left out: ${reason}.`)),
    data.not_run.length > 0 && `Not run: ${data.not_run.join(', ')}.`,
    '## Runs',
    markdownTable(
      ['Run', 'Machine', 'Versions'],
      runs.map((run) => [run.run_id, describeMachines(run), describeVersions(run)]),
      3,
    ),
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}

export function describeMachines(run: ReportData['runs'][number]): string {
  const kinds = (run.merged_from ?? [run]).map(
    ({ machine: { cpu, cores, memory_bytes, platform, arch, node } }) =>
      `${cpu}, ${cores} cores, ${Math.round(memory_bytes / 2 ** 30)} GiB, ${platform} ${arch}, Node ${node}`,
  )
  return (run.merged_from ? `Merged from ${plural(kinds.length, 'run')}: ` : '') + [...new Set(kinds)].join('; ')
}

export function describeVersions({ wirebench, versions }: ReportData['runs'][number]): string {
  const own = `wirebench ${wirebench.version}${wirebench.revision ? ` (${wirebench.revision.replace(/(?<=^\w{10})\w+/, '')})` : ''}`
  return [...Object.entries(versions).map(([name, version]) => `${name} ${version ?? 'unknown'}`), own].join(', ')
}

function overviewText({ title, leads, rows }: Overview): string[] {
  const verdicts = leads.flatMap((lead) => {
    const who = some(lead.stacks) + (lead.certainty === 'clear' ? '' : ' (too close to call)')
    return lead.stacks.length > 0 ? `- **${lead.title}:** ${markdownText(`${who}. ${lead.text}`)}` : []
  })
  const table = markdownTable(
    ['Stack', ...leads.map(({ measure }) => measure)],
    rows.map(({ stack, figures }) => [stack, ...figures.map(show)]),
  )
  return [`## At a glance: ${markdownText(title)}`, verdicts.join('\n'), table]
}

function show({ text, note }: Figure): string {
  return note ? `${text} (${note})` : text
}

function scorecardTable(data: ReportData): string {
  return markdownTable(
    ['', ...data.scorecards.map(({ stack, versions }) => `${stack} ${versions.join(' and ')}`)],
    linesIn(data).map((measure) => [
      measure.title,
      ...data.scorecards.map((card) => figuresOf(card, measure).map(show).join('; ')),
    ]),
  )
}
