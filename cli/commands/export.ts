import type { Command } from 'commander'
import { agentic } from '../../specs/agentic/suite.ts'
import { outputArgument, outputFolder } from '../output-argument.ts'

export function register(program: Command): void {
  program
    .command('export')
    .description('Write the agentic runs as CSV and as ATIF trajectories, to export/ in the output folder')
    .addArgument(outputArgument())
    .action(async (output?: string) => {
      const { exportRun } = await import('../../reporters/agentic/export/export.ts')
      console.log(await exportRun(agentic, await outputFolder(output)))
    })
}
