import type { Command } from 'commander'

export function register(program: Command): void {
  program
    .command('import')
    .description("Print recordings from Chrome's Recorder as tasks with steps, for a tasks file")
    .argument('<recording...>', 'Files that the Recorder exported as JSON')
    .action(async (files: string[]) => {
      const { importRecordings } = await import('../import/import.ts')
      const { yaml, notes } = importRecordings(files)
      console.log(yaml)
      console.error(notes.join('\n'))
    })
}
