import type { Command } from 'commander'
import { SUITES } from '../../specs/suites.ts'
import { outputArgument, outputFolder } from '../output-argument.ts'

export function register(program: Command): void {
  program
    .command('export')
    .description('Write the runs of tasks as CSV and as ATIF trajectories, to export/ in the output folder')
    .addArgument(outputArgument())
    .action(async (output?: string) => {
      const outputDir = await outputFolder(output)
      for (const suite of SUITES)
        if (suite.exporter) console.log(await (await suite.exporter()).exportRun(suite, outputDir))
    })
}
