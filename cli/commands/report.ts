import type { Command } from 'commander'
import { SUITES } from '../../specs/suites.ts'
import { outputArgument, outputFolder } from '../output-argument.ts'

export function register(program: Command): void {
  program
    .command('report')
    .description('Rebuild index.html and the summaries from the suite files in an output folder')
    .addArgument(outputArgument())
    .action(async (output?: string) => {
      const { writeReport } = await import('../../reporters/report/write.ts')
      console.log(await writeReport(SUITES, await outputFolder(output)))
    })
}
