import { join, resolve } from 'node:path'
import type { Command } from 'commander'
import { loadSettings } from '../../specs/settings.ts'
import { EXIT } from '../exit-codes.ts'
import { addSettingFlags } from '../flags.ts'

const EXAMPLES = `
Examples:
  wirebench history                               Draw the output folder's own runs
  wirebench history old-1 old-2 --output site     Join two folders in a third

With S3_BUCKET set, it also takes in the bucket's entries, and uploads.`

export function register(program: Command): void {
  addSettingFlags(program.command('history'))
    .description("Add runs to the output folder's history, and draw the leaderboard, the trends and the badges")
    .argument('[OUTPUT...]', 'Other output folders to take in')
    .addHelpText('after', EXAMPLES)
    .action(async (named: string[]) => {
      const settings = await loadSettings()
      const { outputDir } = settings
      const { holdsResults, takeIn } = await import('../../specs/run/take-in.ts')
      const { drawHistory } = await import('../../reporters/history/draw.ts')
      const { historyText } = await import('../../reporters/history/table.ts')
      const { paint, plain, count } = await import('../../reporters/terminal.ts')

      const isOnlySource = named.length === 0 && !settings.s3Bucket
      const own = isOnlySource || holdsResults(outputDir) ? [outputDir] : []
      const { added, problems } = await takeIn([...new Set([...own, ...named.map((name) => resolve(name))])], outputDir)
      const upload = settings.s3Bucket
        ? await (await import('../../reporters/upload/history.ts')).shareHistory(settings)
        : undefined
      const history = await drawHistory(outputDir)
      console.log(
        [
          historyText(history),
          '',
          ...problems.map((problem) => paint('red', plain(problem))),
          `Entries drawn: ${count(history.entries)}. New: ${count(added)}.`,
          `History: ${join(outputDir, 'history.html')}`,
          ...(upload ? [upload.text] : []),
        ].join('\n'),
      )
      if (problems.length > 0 || upload?.state === 'failed') process.exitCode = EXIT.notValid
    })
}
