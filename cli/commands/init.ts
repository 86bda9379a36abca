import type { Command } from 'commander'
import { onInterrupt } from '../../setup/process/interrupts.ts'
import { addSettingFlags } from '../flags.ts'

export function register(program: Command): void {
  const command = program
    .command('init')
    .description('Write a starter config, or the skeleton of a dialect. No file is overwritten')
    .option('--dialect [stack]', "Write a dialect from this stack's tools (default: your only stack)")
  addSettingFlags(command).action(async ({ dialect }: { dialect?: string | true }) => {
    onInterrupt()
    const { initConfig, initDialect } = await import('../init/init.ts')
    console.log(await (dialect ? initDialect(dialect === true ? undefined : dialect) : initConfig()))
  })
}
