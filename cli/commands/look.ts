import type { Command } from 'commander'
import { plain } from '../../reporters/terminal.ts'
import { onInterrupt } from '../../setup/process/interrupts.ts'
import { EXIT } from '../exit-codes.ts'
import { addSettingFlags } from '../flags.ts'
import { settingsFor } from '../idle-flags.ts'

export function register(program: Command): void {
  const command = program
    .command('look')
    .description('Show what each stack makes of a page: tokens, what it drops, hidden text, and who would cut it')
    .argument('<url...>', 'The pages to open')
    .option('--full', 'List all that was dropped or hidden, and print what each stack returned')
  addSettingFlags(command).action(async (urls: string[], { full = false }: { full?: boolean }) => {
    onInterrupt()
    const settings = await settingsFor(command)
    const { look } = await import('../look/look.ts')
    const print = (text: string): void => console.log(settings.secrets.redact(text).split('\n').map(plain).join('\n'))
    process.exitCode = (await look({ urls, full }, settings, print)) ? EXIT.valid : EXIT.notValid
  })
}
