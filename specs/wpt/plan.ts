import { posix, relative, resolve } from 'node:path'
import { fileIn } from '../../fixtures/sites/wpt/checkout.ts'
import { plural } from '../../reporters/terminal.ts'
import { sha256 } from '../../setup/base/hash.ts'
import { UsageError } from '../../setup/base/usage-error.ts'
import type { BrowserDefinition } from '../../setup/browsers/browser.ts'
import { type BrowserProbe, probeBrowser } from '../../setup/browsers/probe.ts'
import { selectBrowsers } from '../../setup/config/browser-selection.ts'
import type { Settings } from '../../setup/config/load.ts'
import { skipIfUnreached } from '../engines/reach.ts'
import type { PlanSuite } from '../run/suite.ts'
import { findTests, type FoundTest } from './find-tests.ts'
import type { WptPlan } from './plan-schema.ts'
import { blocksOf } from './scorer.ts'

const BATCH_SIZE = 50

export const plan: PlanSuite<WptPlan> = async (settings) => {
  const dir = checkoutOf(settings)
  const harness = fileIn(dir, 'resources/testharness.js')
  if (!harness)
    throw new UsageError(
      `WIREBENCH_WPT_DIR (--wpt-dir) names ${dir}, which has no resources/testharness.js. Name the top folder of a checkout, and keep resources in a sparse one.`,
    )
  const found = wantedTests(dir, settings.wptTests ?? ['.'])
  const runnable = found.filter(({ reason }) => !reason)
  const skipped = found.flatMap(({ test, reason }) => (reason ? { test, reason } : []))
  const batches = [...Map.groupBy(runnable, ({ test }) => test.split('/')[0])].flatMap(([folder, own]) =>
    Array.from(
      Map.groupBy(own, (_, index) => Math.floor(index / BATCH_SIZE)),
      ([index, tests]) => ({
        name: `${folder} ${index + 1}`,
        tests: tests.map(({ test, long, sha256: hash }) => ({ test, long, sha256: hash })),
      }),
    ),
  )

  const browsers: BrowserProbe[] = []
  for (const definition of browsersOf(settings))
    browsers.push(await skipIfUnreached(await probeBrowser(definition, settings), definition, settings))
  const running = browsers.filter((browser) => !browser.skipped)
  const details = { timeout_factor: settings.wptTimeoutFactor, browsers, batches, skipped }
  const versions = {
    ...Object.fromEntries(running.map(({ id, version }) => [`browser:${id}`, version])),
    'testharness.js': sha256(harness).slice(0, 12),
  }
  return {
    details,
    blocks: blocksOf(details).map((block) => block.map(({ id }) => id)),
    versions,
    config: { timeout_factor: details.timeout_factor, versions, tests_sha256: sha256(JSON.stringify(batches)) },
    announcement: [
      ...browsers.flatMap(({ id, reason }) => (reason ? `Skipping ${id}: ${reason}.` : [])),
      `Plan: ${plural(runnable.length, 'test')} on ${plural(running.length, 'browser')}, and ${plural(skipped.length, 'test')} skipped.`,
    ],
  }
}

export function browsersOf(settings: Settings): BrowserDefinition[] {
  return selectBrowsers(settings, ['playwright'])
}

export function checkoutOf({ cwd, wptDir }: Settings): string {
  if (wptDir) return resolve(cwd, wptDir)
  throw new UsageError(
    'The wpt suite needs a checkout of https://github.com/web-platform-tests/wpt. Name it with WIREBENCH_WPT_DIR (--wpt-dir).',
  )
}

function wantedTests(dir: string, paths: string[]): FoundTest[] {
  // As a shell completes it, or as WPT writes it: from the checkout's top, with or without a slash.
  const inside = (path: string): string => posix.join('/', path.startsWith(`${dir}/`) ? relative(dir, path) : path, '/')
  const isIn = (file: string, path: string): boolean => `/${file}/`.startsWith(inside(path))
  const stemOf = (path: string): string =>
    path.replace(/\?.*/, '').replace(/(\.any|\.window|\.worker)(\.[\w-]+)?\.html$/, '$1.js')
  const found = findTests(dir, (file) => paths.some((path) => isIn(file, stemOf(path))))
  const picks = ({ file, test }: FoundTest, path: string): boolean =>
    [file, test, test.replace(/\?.*/, '')].some((name) => isIn(name, path))
  const idle = paths.find((path) => !found.some((test) => picks(test, path)))
  if (idle !== undefined)
    throw new UsageError(
      `${resolve(dir, `.${inside(idle)}`)} holds no test. In WIREBENCH_WPT_TESTS (--wpt-tests), name folders or files from the top of the checkout, such as dom/nodes.`,
    )
  return found.filter((test) => paths.some((path) => picks(test, path)))
}
