import type { Command } from 'commander'
import { onInterrupt } from '../../setup/process/interrupts.ts'
import { loadSettings } from '../../specs/settings.ts'
import { SUITES } from '../../specs/suites.ts'
import { EXIT } from '../exit-codes.ts'
import { addSettingFlags } from '../flags.ts'

export function register(program: Command): void {
  addSettingFlags(program.command('merge'))
    .description('Join the shards of a run, and publish them as one')
    .argument('<OUTPUT...>', "Each shard's output folder")
    .action(async (shards: [string, ...string[]]) => {
      const { describeMerge, planMerge, suitesToMerge, writeMerge } = await import('../../specs/run/merge.ts')
      const { describeResult } = await import('../../specs/run/publish.ts')
      const { republish } = await import('../../specs/run/replay.ts')
      const { lockOutput } = await import('../../setup/evidence/output-lock.ts')
      const { outputDir } = await loadSettings()
      // Every suite is checked before anything is written.
      const merges = suitesToMerge(SUITES, shards).map((suite) => ({ suite, merge: planMerge(suite.id, ...shards) }))
      onInterrupt()
      lockOutput(outputDir)
      for (const { suite, merge } of merges) {
        console.log(describeMerge(merge))
        const result = await republish(suite, outputDir, writeMerge(merge, outputDir))
        console.log(describeResult(result))
        if (result.invalid.length > 0) process.exitCode = EXIT.notValid
      }
    })
}
