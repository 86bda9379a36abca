import { count, duration, mebibytes, paint, plain, table } from '../terminal.ts'
import type { EnginesDocument } from './schema.ts'
import { describeFailure, describeNotRun, measuredBrowsers, tally } from './tally.ts'

const MAX_LISTED = 20

export function enginesTable(document: EnginesDocument): string {
  const { results, groups, sites_left_out } = document
  const browsers = measuredBrowsers(document)
  const passes = groups.map((group) => [
    group,
    ...browsers.map((browser) => {
      const { passed, of } = tally(results, browser, group)
      return of === 0 ? '–' : paint(passed === of ? 'green' : 'red', `${passed}/${of}`)
    }),
  ])
  const costs = results
    .filter(
      ({ group, passed }) => ['matrix', 'episodes', 'crawl', 'amiibo', 'startup'].includes(group) && passed !== null,
    )
    .map(({ group, case: name, browser, latency_ms, median_drift, pages_per_second, usage }) => [
      `${group}: ${name}`,
      browser,
      duration(latency_ms?.median),
      median_drift === null ? '–' : `${count(100 * median_drift)}%`,
      count(pages_per_second, 1),
      count(usage?.cpu_seconds, 1),
      usage?.peak_memory_bytes ? `${mebibytes(usage.peak_memory_bytes)} ${usage.basis.toUpperCase()}` : '–',
    ])
  const programs = results.flatMap(({ browser, binary }) =>
    binary ? [[browser, mebibytes(binary.bytes), mebibytes(binary.packed_bytes), binary.sha256.slice(0, 12)]] : [],
  )
  const listed = (title: string, lines: string[]): string[] => {
    const more = lines.length > MAX_LISTED ? [`…and ${lines.length - MAX_LISTED} more in engines.json`] : []
    return lines.length > 0
      ? [
          [paint('bold', title), ...lines.slice(0, MAX_LISTED).map((line) => plain(line).slice(0, 220)), ...more].join(
            '\n  ',
          ),
        ]
      : []
  }
  return [
    table(['Cases passed', ...browsers], passes),
    ...(costs.length > 0
      ? [table(['Cost', 'Browser', 'Median', 'Drift', 'Pages/s', 'CPU s', 'Peak memory'], costs, 2)]
      : []),
    ...(programs.length > 0 ? [table(['Program', 'Size', 'Packed', 'SHA-256'], programs)] : []),
    ...listed('Failed', results.filter(({ passed }) => passed === false).map(describeFailure)),
    ...listed('Not run', describeNotRun(results)),
    ...listed(
      'Sites left out for all',
      sites_left_out.map(({ site, reason }) => `${site}: ${reason}`),
    ),
  ].join('\n\n')
}
