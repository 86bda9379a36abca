import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { writingTo } from '../../setup/base/unwritable.ts'
import { writeAllAtomically } from '../../setup/evidence/atomic-write.ts'
import { stamp } from '../run-header.ts'
import { badgesOf } from './badges.ts'
import { historyPage } from './html/page.ts'
import { leaderboardsOf } from './leaderboard.ts'
import { seriesOf } from './releases.ts'
import type { History } from './schema.ts'
import { bestOfEachRun, entryIds, readEntries, whyUnusable } from './store.ts'
import { trendOf } from './trend.ts'

/** Draws a folder's entries. If another writer added one meanwhile it draws again, so the last to write has them all. */
export async function drawHistory(outputDir: string): Promise<History> {
  const ids = entryIds(outputDir)
  const history = historyOf(outputDir, ids)
  const files = Object.entries(await historyFiles(history)).map(([path, text]) => [join(outputDir, path), text])
  writingTo(outputDir, () => writeAllAtomically(Object.fromEntries(files)))
  return isDeepStrictEqual(entryIds(outputDir), ids) ? history : drawHistory(outputDir)
}

export function historyOf(outputDir: string, ids?: string[]): History {
  const { stored, unread } = readEntries(outputDir, ids)
  const runs = bestOfEachRun(stored).map((own) => ({ ...own, reason: whyUnusable(own.entry) }))
  const usable = runs.filter(({ reason }) => reason === null)
  const series = seriesOf(usable)
  return {
    ...stamp(),
    entries: usable.length,
    left_out: [...unread, ...runs.flatMap(({ id, reason }) => (reason === null ? [] : { id, reason }))],
    leaderboards: leaderboardsOf(series),
    trends: series.flatMap(trendOf),
  }
}

/** By path within the output folder, the page last. */
export async function historyFiles(history: History): Promise<Record<string, string>> {
  return {
    ...badgesOf(history.trends),
    'history.json': `${JSON.stringify(history)}\n`,
    'history.html': await historyPage(history),
  }
}
