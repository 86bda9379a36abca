import type { EngineCase } from '../../../fixtures/sites/engines/cases.ts'
import type { Attempt } from '../plan-schema.ts'
import { share, type WatchedPage, type Workbench } from '../workbench.ts'

/** Each attempt on a page of its own, `width` at once. Opening the page is not timed. */
export async function onFreshPages(bench: Workbench): Promise<void> {
  const { runs, repeats, width } = bench.job.cell
  const running = await bench.launch()
  const workers = Array.from({ length: width }, () => running)
  for (let repeat = 1; repeat <= repeats; repeat++) {
    for (const each of casesOf(bench)) {
      await share(Array.from({ length: runs }), workers, (_, __, worker) =>
        bench.onFreshPage(running, (page) => visit(bench, page, each, { repeat, worker })),
      )
    }
  }
}

/** All cases in turn on one page. No case follows itself, so what an earlier one left cannot pass for a result. */
export async function onOnePage(bench: Workbench): Promise<void> {
  const page = await bench.newPage(await bench.launch())
  for (let run = 0; run < bench.job.cell.runs; run++)
    for (const each of casesOf(bench)) await visit(bench, page, each, {})
}

function casesOf({ job: { world, cell } }: Workbench): EngineCase[] {
  return world.cases.filter(({ id }) => cell.cases.includes(id))
}

function visit(
  bench: Workbench,
  page: WatchedPage,
  { id, read }: EngineCase,
  place: Partial<Attempt>,
): Promise<Attempt> {
  return bench.attempt({ ...place, case: id }, page, (untimed) => bench.load(page, bench.url(id), read, untimed))
}
