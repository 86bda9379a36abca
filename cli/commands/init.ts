import type { Command } from 'commander'
import { onInterrupt } from '../../setup/process/interrupts.ts'
import { addSettingFlags } from '../flags.ts'

export function register(program: Command): void {
  const command = program
    .command('init')
    .description('Write a starter config, or a dialect to improve on. No file is overwritten')
    .option('--dialect [stack]', "Learn this stack's dialect, and write it out (default: your only stack)")
  addSettingFlags(command).action(async ({ dialect }: { dialect?: string | true }) => {
    onInterrupt()
    const { initConfig, initDialect } = await import('../init/init.ts')
    console.log(await (dialect ? initDialect(dialect === true ? undefined : dialect) : initConfig()))
  })
}
