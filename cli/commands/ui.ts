import { type Command, Option } from 'commander'
import { plain } from '../../reporters/terminal.ts'
import { SUITES } from '../../specs/suites.ts'
import { EXIT } from '../exit-codes.ts'
import { outputArgument, outputFolder } from '../output-argument.ts'

export function register(program: Command): void {
  program
    .command('ui')
    .description("Open a finished run in Vitest's UI, measuring nothing")
    .addArgument(outputArgument())
    .addOption(
      new Option('--suite <id>', 'The suite to open (default: the first with a run)').choices(
        SUITES.map(({ id }) => id),
      ),
    )
    .action(async (output: string | undefined, options: { suite?: string }) => {
      const { findRun, latestRunId } = await import('../../setup/evidence/run-folder.ts')
      const { investigationNotes } = await import('../../reporters/investigation.ts')
      const { startUi } = await import('../start-ui.ts')
      const outputDir = await outputFolder(output)
      const suite =
        SUITES.find(({ id }) => (options.suite ? id === options.suite : latestRunId(outputDir, id))) ?? SUITES[0]
      const run = findRun(outputDir, suite.id, 'latest').plan.run_id
      const { invalid } = await startUi(suite, { outputDir, run, publishTo: null, tokenCache: 'read' })
      if (process.exitCode === EXIT.interrupted) return
      const notes = [...invalid.map(plain), ...(await investigationNotes([suite], outputDir))]
      console.log([...notes, `Showing ${run}. Ctrl-C ends it.`].join('\n'))
    })
}
