import type { BenchCell, BenchPlan, Unit } from '../../bench/plan-schema.ts'
import { provenanceOf } from '../provenance.ts'
import { type RunHeader, stamp } from '../run-header.ts'
import { oldBrowsers, oldLevels } from '../owl/timings.ts'
import type { BenchRecord } from './record.ts'
import type { Benchmark, Comparison } from './schema.ts'

const METHOD =
  'Each iteration starts a browser process or a context, loads the target until the network is idle, takes a screenshot ' +
  'and closes. Arms take turns, one iteration each. A failed iteration is counted, is not retried and gives no sample. ' +
  'Times are in milliseconds. Compare processes with processes and contexts with contexts: `browsers` holds Owl, a context ' +
  'in a running engine, beside new processes for the sake of older readers, and `lifecycle` keeps them apart.'

const CONCURRENCY_METHOD =
  'At each level that many sessions start at once and stay open until the last is done. A browser session is a new process, ' +
  "or a new context (always so for Owl), that loads the target and takes a screenshot. An MCP stack's session is a new " +
  'server that fills in and submits a form, graded by what the site received. Totals include start-up and leave out closing.'

export interface Recorded extends BenchRecord {
  cell: BenchCell
}

/** benchmark.json as this one run would have it. */
export function benchmarkOf(plan: BenchPlan, records: Recorded[], harness: RunHeader): Benchmark {
  const { target_url, headful, iterations, levels } = plan
  const arms = plan.arms.map((arm) => ({ ...arm, ...provenanceOf(arm.kind === 'stack' ? arm.id : null, plan.stacks) }))
  const partOf = (isLevel: boolean): Pick<Benchmark, 'harness' | 'target_url' | 'headful' | 'arms' | 'load'> => {
    const own = records.filter(({ cell }) => (cell.part === 'level') === isLevel)
    return { harness, target_url, headful, arms, load: own.map(({ cell, load }) => ({ cell: cell.id, ...load })) }
  }
  const comparisonOf = (unit: Unit): Comparison | null =>
    records.find(({ cell }) => cell.part === 'comparison' && cell.unit === unit)?.comparison ?? null
  const lifecycle = { process: comparisonOf('process'), context: comparisonOf('context') }
  const results = records.flatMap(({ level }) => level ?? [])
  return {
    ...stamp(),
    ...partOf(false),
    iterations,
    methodology: METHOD,
    owl_version: harness.versions['browser:owl'] ?? 'unknown',
    playwright_version: harness.versions['library:playwright'] ?? 'unknown',
    puppeteer_version: harness.versions['library:puppeteer'] ?? 'unknown',
    lifecycle,
    stacks: comparisonOf('stack'),
    footprint: records.flatMap(({ footprint }) => footprint ?? []),
    concurrency: { ...partOf(true), methodology: CONCURRENCY_METHOD, levels, results, browsers: oldLevels(results) },
    memory_store: records.some(({ store }) => store) ? records.flatMap(({ store }) => store ?? []) : null,
    browsers: oldBrowsers(lifecycle),
    imported: false,
  }
}
