import { sum } from 'simple-statistics'
import { bookPath } from '../../../fixtures/sites/bookshop/pages.ts'
import { LIVE_AMIIBO, READ_FIGURINE } from '../../../fixtures/sites/engines/figurines.ts'
import { roundMs } from '../../../setup/base/clock.ts'
import type { Attempt } from '../plan-schema.ts'
import { share, type WatchedPage, type Workbench } from '../workbench.ts'

/** Begins the key of an Amiibo page, which its file name ends. */
export const AMIIBO = 'amiibo '

// Every UPC in the document is read, so that anything left of the previous page shows.
const READ_BOOK = String.raw`({
  title: document.querySelector('h1')?.textContent ?? null,
  price: document.querySelector('.price_color')?.textContent ?? null,
  upcs: document.body.innerHTML.match(/\b[0-9a-f]{16}\b/g) ?? [],
})`

export function crawlBooks(bench: Workbench): Promise<void> {
  const { cell, world, site } = bench.job
  const books = world.books.slice(0, cell.runs)
  return crawl(
    bench,
    READ_BOOK,
    books.map((book) => ({ key: `book ${book.id}`, url: site.origin + bookPath(site, book) })),
  )
}

export function crawlAmiibo(bench: Workbench): Promise<void> {
  const { live, expected } = bench.job.plan
  const home = live ? LIVE_AMIIBO : bench.url('amiibo/')
  const keys = Object.keys(expected).filter((key) => key.startsWith(AMIIBO))
  return crawl(
    bench,
    READ_FIGURINE,
    keys.map((key) => ({ key, url: home + key.slice(AMIIBO.length) })),
  )
}

/** Each worker keeps one page. Starting the processes and opening the pages is not timed, in either mode. */
async function crawl(bench: Workbench, read: string, places: { key: string; url: string }[]): Promise<void> {
  const { cell } = bench.job
  const shared = cell.processPerWorker ? undefined : await bench.launch()
  const pages: WatchedPage[] = []
  while (pages.length < cell.width) pages.push(await bench.newPage(shared ?? (await bench.launch())))

  await bench.sampled(() =>
    share(places, pages, ({ key, url }, page, worker) =>
      bench.attempt({ case: cell.variant, key, worker }, page, (untimed) => bench.load(page, url, read, untimed)),
    ),
  )
  // The clock also ran while we parsed what a fetch command had printed.
  if (bench.isFetch) bench.work.wall_ms = busiestWorkerMs(bench.work.attempts)
}

function busiestWorkerMs(attempts: Attempt[]): number {
  const byWorker = Map.groupBy(attempts, ({ worker }) => worker)
  return roundMs(Math.max(0, ...Array.from(byWorker.values(), (own) => sum(own.map(({ ms }) => ms)))))
}
