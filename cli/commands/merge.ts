import type { Command } from 'commander'
import { describeResult } from '../../reporters/publisher.ts'
import { loadSettings } from '../../setup/config/load.ts'
import { describeMerge, planMerge, writeMerge } from '../../specs/run/merge.ts'
import { lockOutput } from '../../setup/evidence/output-lock.ts'
import { EXIT } from '../exit-codes.ts'
import { addSettingFlags } from '../flags.ts'
import { startSuite } from '../start-vitest.ts'

export function register(program: Command): void {
  addSettingFlags(program.command('merge'))
    .description('Join the shards of an agentic run, and publish them as one')
    .argument('<OUTPUT...>', "Each shard's output folder")
    .action(async (shards: [string, ...string[]]) => {
      const { outputDir } = await loadSettings()
      const merge = planMerge(...shards)
      console.log(describeMerge(merge))
      lockOutput(outputDir)
      const run = writeMerge(merge, outputDir)
      const result = await startSuite('agentic', { outputDir, run, publishTo: outputDir, tokenCache: 'write' })
      console.log(describeResult(result))
      if (process.exitCode !== EXIT.interrupted)
        process.exitCode = result.invalid.length > 0 ? EXIT.notValid : EXIT.valid
    })
}
