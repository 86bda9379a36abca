import { readEarlier } from '../reporters/bench/earlier.ts'
import { plural } from '../reporters/terminal.ts'
import { libraryVersion, probeBrowser } from '../setup/browsers/probe.ts'
import { selectBrowsers } from '../setup/config/browser-selection.ts'
import { VIEWPORT } from '../setup/base/limits.ts'
import type { Settings } from '../setup/config/load.ts'
import { UsageError } from '../setup/base/usage-error.ts'
import { type BenchArm, benchArmSchema, type BenchPlan } from './plan-schema.ts'
import { sha256 } from '../setup/base/hash.ts'
import { installStack } from '../setup/stacks/install.ts'
import { type Probe, probeStack, stackIdentity, whyNoDialect } from '../setup/stacks/probe.ts'
import { selectStacks } from '../setup/config/stack-selection.ts'
import type { StackDefinition } from '../setup/stacks/stack.ts'
import type { PlanSuite } from '../specs/run/suite.ts'
import { withFixtureServer } from '../setup/config/fixture-server.ts'
import { resumedProbe } from '../setup/config/planned-stacks.ts'
import { NO_DIALECT } from '../setup/dialects/open.ts'
import { pins } from '../specs/run/pins.ts'
import { cellsOf, type Entrant } from './cells.ts'
import { DEFAULT_BROWSERS, targetOf } from './rig.ts'
import { planStore } from './store/plan.ts'
import { QDRANT_CLIENT } from './store/qdrant.ts'
import { installPackage } from '../setup/process/npm-package.ts'

const NO_WINDOW = 'a stack decides for itself whether to show a window, and this run is headful'

export const plan: PlanSuite<BenchPlan> = async (settings) => {
  const { concurrencyOnly, iterations, headful, config } = settings
  // Every id is checked before anything is installed or started.
  const [browsers, stacks] = [selectBrowsers(settings, DEFAULT_BROWSERS), selectStacks(settings)]
  checkWindows(settings)
  const store = await planStore(settings)

  const entrants: Entrant[] = []
  for (const definition of browsers) {
    const { id, version, remote, configured, skipped, reason } = await probeBrowser(definition, settings, { headful })
    entrants.push({ kind: 'browser', id, version, remote, configured, skipped, reason, unable: null })
  }
  const probes: Probe[] = []
  for (const definition of stacks) {
    const probe = await withFixtureServer(settings, (server) =>
      probeStack(
        headful ? { ...definition, configured: false, unavailable: NO_WINDOW } : definition,
        settings,
        server,
        { earlier: resumedProbe(definition.id, 'bench', settings), skipsReach: true },
      ),
    )
    entrants.push(enterStack(definition, probe))
    if (!probe.skipped) probes.push(probe)
  }

  const { vcpuHour, gibHour } = config.prices ?? {}
  const common = {
    concurrency_only: concurrencyOnly,
    iterations,
    levels: settings.levels.toSorted((a, b) => a - b),
    headful,
    target_url: targetOf(settings).url,
    prices: vcpuHour === undefined || gibHour === undefined ? null : { vcpuHour, gibHour },
  }
  const arms = entrants.map((entrant) => benchArmSchema.parse(entrant))
  const running = entrants.filter(({ skipped }) => !skipped)
  const cells = [...cellsOf(running, common), ...(store?.cells ?? [])]
  const versions = {
    ...Object.fromEntries(running.map(({ kind, id, version }) => [kind === 'browser' ? `browser:${id}` : id, version])),
    'library:playwright': libraryVersion('playwright'),
    'library:puppeteer': libraryVersion('puppeteer'),
    ...(store && { 'store:qdrant': store.version }),
  }
  const size = (kind: BenchArm['kind']): string => plural(running.filter((arm) => arm.kind === kind).length, kind)
  return {
    details: { ...common, arms, stacks: probes, cells },
    // What is read side by side is one block, so that no shard takes a part of it to another machine.
    blocks: Array.from(Map.groupBy(cells, ({ id, part }) => (part === 'comparison' ? id : part)).values(), (own) =>
      own.map(({ id }) => id),
    ),
    versions,
    config: {
      ...common,
      ...pins('bench', { stacks: probes, isPlayed: true, scripts: {} }, settings),
      seed: settings.seed,
      session_tasks: settings.sessionTasks,
      idle_seconds: settings.footprintIdle,
      step_timeout_seconds: settings.stepTimeout,
      ...(store && { store: { sizes: settings.storeSizes, remote: settings.qdrantUrl !== undefined } }),
      retries: 0,
      viewport: VIEWPORT,
      versions,
      stacks: probes.map(stackIdentity),
      // Hashed, since a cloud browser's address may hold a token in a place that redaction does not know.
      own_browsers_sha256: sha256(settings.secrets.stringify(config.browsers ?? [])),
    },
    announcement: [
      ...arms.filter(({ skipped }) => skipped).map(({ kind, id, reason }) => `Skipping the ${kind} ${id}: ${reason}.`),
      `Plan: ${plural(cells.length, 'cell')} (${size('browser')} and ${size('stack')}; ` +
        `${concurrencyOnly ? '' : `${plural(iterations, 'iteration')}; `}levels ${common.levels.join(', ')}).`,
    ],
  }
}

export async function install(settings: Settings): Promise<void> {
  // A browser that cannot be fetched, only found, is the plan's to report.
  await Promise.allSettled(selectBrowsers(settings, DEFAULT_BROWSERS).map((definition) => definition.install()))
  for (const stack of selectStacks(settings)) if (!stack.unavailable) await installStack(stack, settings)
  if (settings.qdrantUrl ?? settings.qdrantBin) await installPackage(QDRANT_CLIENT, settings)
}

function enterStack(definition: StackDefinition, probe: Probe): Entrant {
  const { id, version, configured, skipped, reason, transport, dialect } = probe
  const remote = skipped ? null : transport === 'http' || definition.remote === true
  const unable = dialect ? null : probe.learning ? whyNoDialect(probe) : NO_DIALECT
  return { kind: 'stack', id, version, remote, configured, skipped, reason, unable }
}

function checkWindows({ headful, concurrencyOnly, outputDir }: Settings): void {
  if (headful && process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw new UsageError(
      'WIREBENCH_HEADFUL (--headful) needs a display, and DISPLAY is not set. Run under xvfb-run, or leave it out.',
    )
  const kept = concurrencyOnly ? readEarlier(outputDir).kept : undefined
  if (kept && kept.headful !== headful) {
    throw new UsageError(
      `The benchmark.json in ${outputDir} is ${kept.headful ? 'headful' : 'headless'}, and the two are never mixed. ` +
        `${kept.headful ? 'Add' : 'Leave out'} --headful, or name another folder with --output.`,
    )
  }
}
