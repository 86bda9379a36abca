import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { engineResultSchema } from '../../reporters/engines/schema.ts'
import { entrySchema } from '../../reporters/history/entry.ts'
import { runHeaderSchema } from '../../reporters/run-header.ts'
import { count, duration, mebibytes } from '../../reporters/terminal.ts'
import { type Profile, PROFILES } from '../../specs/engines/profiles.ts'
import { code, table } from './markdown.ts'
import { meanings } from './rules.ts'
import { RESULTS, stored } from './stored.ts'

/** The stored file has only these fields of an `engines.json`, and a whole one would do too. */
const excerptSchema = z.object({
  harness: runHeaderSchema,
  results: z.array(
    engineResultSchema
      .pick({ browser: true, group: true, case: true, passed: true, pages_per_second: true, binary: true })
      .extend({
        latency_ms: z.object({ median: z.number() }).nullable(),
        usage: z.object({ peak_memory_bytes: z.number().nullable() }).nullable(),
      }),
  ),
})

type Result = z.infer<typeof excerptSchema>['results'][number]
type WptResult = { test: string; browser: string; passed: boolean }

const BROWSERS = {
  playwright: 'Chromium',
  'headless-shell': 'Its headless shell',
  firefox: 'Firefox',
  lightpanda: 'Lightpanda',
}
const FETCH_FORMS: Record<string, string> = { playwright: 'chromium-fetch', lightpanda: 'lightpanda-fetch' }

export function enginesTables(): Record<string, string> {
  const wpt = wptResults()
  const browsers = [...new Set(wpt.map(({ browser }) => browser))]
  const folders = Map.groupBy(wpt, ({ test }) => test.split('/')[0])
  return {
    engines: sideBySide(wpt),
    groups: meanings(['Group', 'What is done'], ['specs/engines/settings.ts', 'ENGINE_GROUPS']),
    profiles: profiles(),
    wpt: table(
      ['Tests passed', ...browsers.map(code)],
      Array.from(folders, ([folder, own]) => [code(folder), ...browsers.map((browser) => passes(own, browser))]),
    ),
  }
}

function sideBySide(wpt: WptResult[]): string {
  const { harness, results } = stored('engines.json', excerptSchema)
  const inGroup = (wanted: Result['group']): Result[] => results.filter(({ group }) => group === wanted)
  const first = (group: Result['group'], id: string | undefined): Result | undefined =>
    inGroup(group).find(({ browser, passed }) => browser === id && passed)
  const failed = results.filter(({ passed }) => passed === false)
  const rows: Record<string, (id: string) => string> = {
    'Cases passed': (id) => passes(results, id),
    '…of them `interaction`': (id) => passes(inGroup('interaction'), id),
    '…of them `components`': (id) => passes(inGroup('components'), id),
    '[Web Platform Tests](#web-platform-tests) passed': (id) => passes(wpt, id),
    [`Pages a second, crawling with ${first('crawl', 'playwright')?.case}`]: (id) =>
      count(first('crawl', id)?.pages_per_second, 1),
    '…at this peak memory': (id) => mebibytes(first('crawl', id)?.usage?.peak_memory_bytes),
    'Pages a second, as fetch commands': (id) => count(first('crawl', FETCH_FORMS[id])?.pages_per_second, 1),
    'From its start to a page that was read': (id) => duration(first('startup', id)?.latency_ms?.median),
    // Firefox is mostly a library, which the size leaves out.
    'Size of the program': (id) => (id === 'firefox' ? '–' : mebibytes(first('startup', id)?.binary?.bytes)),
  }
  const titles = Object.entries(BROWSERS).map(
    ([id, title]) => `${title} ${harness.versions[`browser:${id}`]?.replace(/^(\d{3})\..*/, '$1')}`,
  )
  return [
    table(
      ['', ...titles],
      Object.entries(rows).map(([title, cellOf]) => [title, ...Object.keys(BROWSERS).map(cellOf)]),
    ),
    ...Array.from(
      Map.groupBy(failed, ({ browser }) => browser),
      ([browser, own]) => `${code(browser)} fails these cases: ${own.map((result) => result.case).join(', ')}.`,
    ),
  ].join('\n\n')
}

/** Only the tests that every browser of a run got to. */
function wptResults(): WptResult[] {
  return readdirSync(join(RESULTS, 'wpt')).flatMap((file) => {
    const { cases, arms } = stored(join('wpt', file), entrySchema)
    return cases.flatMap(({ name }, index) => {
      const results = arms.flatMap(({ names: [browser = ''], trials }) => {
        const [passed, runs] = trials[index] ?? []
        return runs ? { test: name, browser, passed: passed === runs } : []
      })
      return results.length === arms.length ? results : []
    })
  })
}

function passes(results: Pick<Result, 'browser' | 'passed'>[], id: string): string {
  const own = results.filter(({ browser, passed }) => browser === id && passed !== null)
  return own.length > 0 ? `${own.filter(({ passed }) => passed).length} of ${own.length}` : '–'
}

function profiles(): string {
  const rows: Record<string, (profile: Profile) => number[]> = {
    'Attempts at a `synthetic` case': ({ runs }) => [runs],
    'Pages at once in the `matrix`': ({ matrix }) => matrix.levels,
    'Pages in a `crawl`': ({ crawl }) => [crawl.pages],
    'Its workers': ({ crawl }) => crawl.pools,
    'Timed starts': ({ starts }) => [starts],
  }
  return table(
    ['', ...Object.keys(PROFILES).map(code)],
    Object.entries(rows).map(([title, sizesOf]) => [
      title,
      ...Object.values(PROFILES).map((profile) => sizesOf(profile).join(', ')),
    ]),
  )
}
