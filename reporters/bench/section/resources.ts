import type { Usage } from '../../../setup/evidence/timeline.ts'
import { wholeSession } from '../peak.ts'
import type { Footprint, Level } from '../schema.ts'
import { count } from '../../terminal.ts'
import type { Panel, PanelOf, Figure } from '../../report/panels.ts'
import { amount, faults, notMeasured } from '../../report/figures.ts'
import { memory, MEMORY_AXES, memoryPoints } from '../../report/memory.ts'
import { clip } from '../../report/wording.ts'

export const RSS_WARNING = 'This is summed RSS, which reads about three times too high. Do not rank on it.'

const SESSION_KINDS = { stack: 'MCP stacks', process: 'browser processes', context: 'browser contexts' }

export function footprintBlocks(footprints: Footprint[]): Panel[] {
  if (footprints.length === 0) return []
  const cpu = (usage: Usage | null): Figure => ({
    text: usage ? `${count(usage.cpu_percent)}%` : '–',
    value: usage?.cpu_percent ?? null,
  })
  return [
    ...(['stack', 'browser'] as const).flatMap((kind) =>
      timelines(footprints.filter((own) => own.kind === kind && wholeSession(own))),
    ),
    {
      kind: 'table',
      title: 'Footprint',
      note: "A stack includes its server, and a browser's library runs in the harness, so compare within a kind. The peak is of the whole session. CPU is of one core.",
      head: ['Arm', 'Idle mean', 'Peak memory', 'Idle CPU', 'Working CPU', 'Package', 'Programs'],
      rows: footprints.map(({ id, kind, reason, idle, working, timeline, package_bytes, program_bytes }) => [
        { text: id, note: reason ? `${kind}: ${clip(reason, 200)}` : kind },
        memory(idle, 'mean_memory_bytes'),
        memory(wholeSession({ reason, timeline }), 'peak_memory_bytes'),
        cpu(idle),
        cpu(working),
        amount(package_bytes, 'bytes'),
        amount(program_bytes, 'bytes'),
      ]),
    },
  ]
}

export function concurrencyBlocks(results: Level[]): Panel[] {
  if (results.length === 0) return []
  const arms = [...Map.groupBy(results, ({ kind, id }) => `${kind} ${id}`).values()]
  const charts = [...Map.groupBy(results, ({ kind }) => kind)].flatMap(([kind, levels]) =>
    chart(
      {
        title: `Throughput: ${SESSION_KINDS[kind]}`,
        note: 'Tasks that succeeded, start-up included.',
        x: { label: 'Sessions at once', unit: 'count' },
        y: { label: 'Tasks a minute', unit: 'count' },
      },
      [...Map.groupBy(levels, ({ id }) => id)].map(([id, own]) => ({
        label: id,
        stack: kind === 'stack' ? id : undefined,
        points: own.flatMap(({ sessions, tasks_per_second: rate }) => (rate === null ? [] : [[sessions, rate * 60]])),
      })),
    ),
  )
  const table: Panel = {
    kind: 'table',
    title: 'Concurrency',
    note: 'Compare rows of one kind only.',
    head: ['Arm', 'Sessions', 'Failed', 'Median', 'p95', 'CPU time', 'Peak memory'],
    rows: arms
      .flat()
      .map(({ id, kind, sessions, skipped, failed, succeeded, errors: [error], latency_ms, usage }) => [
        { text: id, note: kind },
        amount(sessions, 'count'),
        failed === null ? notMeasured(skipped) : faults(failed, failed + (succeeded ?? 0), error && clip(error, 200)),
        amount(latency_ms?.p50, 'ms'),
        amount(latency_ms?.p95, 'ms'),
        amount(usage && usage.cpu_seconds * 1000, 'ms'),
        memory(usage, 'peak_memory_bytes'),
      ]),
  }
  return [...charts, table]
}

function timelines(footprints: Footprint[]): Panel[] {
  const isRss = footprints.some(({ timeline }) => timeline?.basis === 'rss')
  return chart(
    {
      title: `Memory over time: ${footprints[0]?.kind}s`,
      note: `One session: its start, a first task, a rest and more tasks. ${isRss ? RSS_WARNING : 'PSS of the process tree.'}`,
      ...MEMORY_AXES,
    },
    footprints.map(({ id, kind, timeline }) => ({
      label: id,
      stack: kind === 'stack' ? id : undefined,
      points: memoryPoints(timeline),
    })),
  )
}

function chart(frame: Omit<PanelOf<'lines'>, 'kind' | 'series'>, all: PanelOf<'lines'>['series']): Panel[] {
  const series = all.filter(({ points }) => points.length > 0)
  return series.length > 0 ? [{ kind: 'lines', ...frame, series }] : []
}
