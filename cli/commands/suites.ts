import type { Command } from 'commander'
import type { Settings } from '../../setup/config/load.ts'
import { buildTokenizerAside } from '../../setup/evidence/tokenizer.ts'
import { onInterrupt } from '../../setup/process/interrupts.ts'
import type { SuiteResult } from '../../specs/run/publish.ts'
import type { Suite } from '../../specs/run/suite.ts'
import { SUITES } from '../../specs/suites.ts'
import { EXIT } from '../exit-codes.ts'
import { addSettingFlags } from '../flags.ts'
import { settingsFor } from '../idle-flags.ts'

export function register(program: Command): void {
  const add = (name: string, about: string, suites: Suite[]): void => {
    const command = addSettingFlags(program.command(name).description(about))
    command.action(async () => {
      const settings = await settingsFor(command)
      const { isAsked } = await import('../../specs/run/asked.ts')
      await runSuites(
        suites.filter((suite) => suites.length === 1 || isAsked(suite, settings)),
        settings,
      )
    })
  }
  for (const suite of SUITES) add(suite.id, suite.about, [suite])
  add('all', 'Run every suite, one after another', SUITES)
}

async function runSuites(suites: Suite[], settings: Settings): Promise<void> {
  if (settings.dryRun) return planOnly(suites, settings)
  let code: number = EXIT.valid
  for (const suite of suites) {
    const result = await runSuite(suite, settings)
    const { describeResult } = await import('../../specs/run/publish.ts')
    console.log(describeResult(result))
    if (process.exitCode === EXIT.interrupted) return
    code = Math.max(code, exitCodeOf(result, settings.strict))
  }
  process.exitCode = code
}

async function runSuite(suite: Suite, settings: Settings): Promise<SuiteResult> {
  if (!settings.replay) return measure(suite, settings)
  const { republish } = await import('../../specs/run/replay.ts')
  const { lockOutput } = await import('../../setup/evidence/output-lock.ts')
  onInterrupt()
  const unlock = lockOutput(settings.outputDir)
  return republish(suite, settings.outputDir, settings.replay, settings).finally(unlock)
}

async function measure(suite: Suite, settings: Settings): Promise<SuiteResult> {
  // The tokenizer is built while the rest loads, and is ready before anything is timed.
  const [, { measureSuite }] = await Promise.all([
    buildTokenizerAside(),
    import('../../specs/run/measure-suite.ts'),
    suite.planner(),
  ])
  return measureSuite(suite, settings)
}

async function planOnly(suites: Suite[], settings: Settings): Promise<void> {
  onInterrupt()
  const { planAloud } = await import('../../specs/run/begin.ts')
  for (const suite of suites) {
    if (suites.length > 1) console.log(`${suite.id}:`)
    await planAloud(suite, settings, console.log)
  }
}

export function exitCodeOf(
  { invalid, failures, gateFailures = [], uploadFailed }: SuiteResult,
  strict: boolean,
): number {
  if (invalid.length > 0 || uploadFailed) return EXIT.notValid
  return gateFailures.length > 0 || (strict && failures > 0) ? EXIT.gateFailed : EXIT.valid
}
