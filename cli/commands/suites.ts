import type { Command } from 'commander'
import { describeResult, type SuiteResult } from '../../reporters/publisher.ts'
import type { Settings } from '../../setup/config/load.ts'
import { SUITE_IDS, type SuiteId } from '../../setup/evidence/run-folder.ts'
import { onInterrupt } from '../../setup/process/interrupts.ts'
import { EXIT } from '../exit-codes.ts'
import { addSettingFlags } from '../flags.ts'
import { settingsFor } from '../idle-flags.ts'
import { startSuite } from '../start-vitest.ts'

const ABOUT: Record<SuiteId, string> = {
  agentic: 'Run agents through MCP browser servers on graded tasks',
  fidelity: 'Check what each stack shows the agent, and whether its claims are true',
  detection: 'Check what a bot detector sees of each browser and stack',
  engines: 'Check what each browser engine can do, and at what cost',
  bench: 'Time cold starts, concurrency and footprint',
}

export function register(program: Command): void {
  const add = (name: string, about: string, suites: SuiteId[]): void => {
    const command = addSettingFlags(program.command(name).description(about))
    command.action(async () => runSuites(suites, await settingsFor(command)))
  }
  for (const suite of SUITE_IDS) add(suite, ABOUT[suite], [suite])
  add('all', 'Run every suite, one after another', [...SUITE_IDS])
}

async function runSuites(suites: SuiteId[], settings: Settings): Promise<void> {
  if (settings.dryRun) return planOnly(suites, settings)
  let code: number = EXIT.valid
  for (const suite of suites) {
    const result = await startSuite(suite)
    console.log(describeResult(result))
    if (process.exitCode === EXIT.interrupted) return
    code = Math.max(code, exitCodeOf(result, settings.strict))
  }
  process.exitCode = code
}

async function planOnly(suites: SuiteId[], settings: Settings): Promise<void> {
  onInterrupt()
  const { planAloud } = await import('../../specs/run/begin.ts')
  for (const suite of suites) {
    if (suites.length > 1) console.log(`${suite}:`)
    await planAloud(suite, settings, console.log)
  }
}

function exitCodeOf({ invalid, failures, gateFailures = [], uploadFailed }: SuiteResult, strict: boolean): number {
  if (invalid.length > 0 || uploadFailed) return EXIT.notValid
  return gateFailures.length > 0 || (strict && failures > 0) ? EXIT.gateFailed : EXIT.valid
}
