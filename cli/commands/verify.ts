import type { Command } from 'commander'
import { EXIT } from '../exit-codes.ts'
import { outputArgument, outputFolder } from '../output-argument.ts'
import { startSuite } from '../start-vitest.ts'

export function register(program: Command): void {
  program
    .command('verify')
    .description('Derive every published file again from the evidence, and name what differs')
    .addArgument(outputArgument())
    .action(async (output?: string) => {
      const { verify } = await import('../../reporters/verify/verify.ts')
      const { describeVerification, isVerified } = await import('../../reporters/verify/describe.ts')
      const verification = await verify(await outputFolder(output), async (suite, outputDir, run, scoring) => {
        const { published } = await startSuite(suite, {
          outputDir,
          run,
          publishTo: outputDir,
          tokenCache: 'off',
          scoring,
        })
        if (process.exitCode === EXIT.interrupted) process.exit()
        return published
      })
      console.log(describeVerification(verification))
      process.exitCode = isVerified(verification) ? EXIT.valid : EXIT.gateFailed
    })
}
