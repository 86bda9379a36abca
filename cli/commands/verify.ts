import type { Command } from 'commander'
import { onInterrupt } from '../../setup/process/interrupts.ts'
import { EXIT } from '../exit-codes.ts'
import { outputArgument, outputFolder } from '../output-argument.ts'

export function register(program: Command): void {
  program
    .command('verify')
    .description('Derive the results and the report again from the evidence, and name what differs')
    .addArgument(outputArgument())
    .action(async (output?: string) => {
      onInterrupt()
      const { verifyOutput } = await import('../../specs/run/verify.ts')
      const { describeVerification, isVerified } = await import('../../reporters/verify/describe.ts')
      const verification = await verifyOutput(await outputFolder(output))
      console.log(describeVerification(verification))
      process.exitCode = isVerified(verification) ? EXIT.valid : EXIT.gateFailed
    })
}
