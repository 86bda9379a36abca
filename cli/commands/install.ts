import type { Command } from 'commander'
import { addSettingFlags } from '../flags.ts'
import { settingsFor } from '../idle-flags.ts'

export function register(program: Command): void {
  const command = program
    .command('install')
    .description('Fetch the pinned tools that this config needs, and start none')
  addSettingFlags(command).action(async () => {
    const settings = await settingsFor(command)
    const { installAll } = await import('../../specs/run/install.ts')
    for await (const line of installAll(settings)) console.log(`Ready: ${line}`)
  })
}
