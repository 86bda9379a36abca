import { benchPlanSchema } from '../../bench/plan-schema.ts'
import { sha256 } from '../../setup/base/hash.ts'
import type { Publish } from '../publisher.ts'
import { runHeader } from '../run-header.ts'
import { benchmarkOf, type Recorded } from './document.ts'
import { BENCHMARK_FILE, readEarlier } from './earlier.ts'
import { benchRecordSchema } from './record.ts'
import { benchmarkSchema } from './schema.ts'
import { describeBenchmark } from './table.ts'

export const publish: Publish = ({ run, cells, outputDir, scoring }) => {
  const plan = benchPlanSchema.parse(run.plan.details)
  const records = plan.cells.flatMap((cell): Recorded[] => {
    const record = cells.find(({ id }) => id === cell.id)?.record
    return record === undefined ? [] : [{ cell, ...benchRecordSchema.parse(record) }]
  })
  const own = benchmarkOf(plan, records, runHeader({ run, cells, scoring }))
  const { kept, corrupt } = plan.concurrency_only ? readEarlier(outputDir) : {}

  const files: Record<string, object> = { [BENCHMARK_FILE]: benchmarkSchema.parse({ ...own, ...kept }) }
  const lines = [describeBenchmark(own)]
  if (kept)
    lines.push(
      `The rest of ${BENCHMARK_FILE} is kept from ${kept.harness?.run_id ?? 'a file that wirebench did not write'}.`,
    )
  if (corrupt) {
    const aside = `benchmark.corrupt-${sha256(corrupt.bytes).slice(0, 8)}.json`
    files[aside] = corrupt.bytes
    lines.push(
      `The earlier ${BENCHMARK_FILE} is corrupt (${corrupt.problem}), so nothing of it is kept. It is set aside as ${aside}.`,
    )
  }
  return {
    files,
    text: lines.join('\n\n'),
    invalid: plan.arms
      .filter(({ configured, skipped }) => configured && skipped)
      .map(({ kind, id, reason }) => `The ${kind} ${id} was skipped: ${reason}.`),
    failures: records.filter(({ errors }) => errors.length > 0).length,
  }
}
