import type { Command } from 'commander'
import { paint, plain, plural } from '../../reporters/terminal.ts'
import { onInterrupt } from '../../setup/process/interrupts.ts'
import { EXIT } from '../exit-codes.ts'
import { addSettingFlags } from '../flags.ts'
import { settingsFor } from '../idle-flags.ts'

const MARKS = { ok: ['green', '✓'], note: ['yellow', '–'], failed: ['red', '✗'] } as const

export function register(program: Command): void {
  const command = program
    .command('doctor')
    .description('Check Chromium, each stack and its dialect, the agents and the model endpoint. Exits 1 on a failure')
  addSettingFlags(command).action(async () => {
    onInterrupt()
    const settings = await settingsFor(command)
    const { examine } = await import('../doctor/examine.ts')
    let failures = 0
    for await (const { status, subject, text, fix } of examine(settings)) {
      const [colour, mark] = MARKS[status]
      console.log(`${paint(colour, mark)} ${subject}: ${plain(settings.secrets.redact(text))}`)
      if (fix) console.log(`    ${fix}.`)
      if (status === 'failed') failures++
    }
    console.log(failures > 0 ? `\n${plural(failures, 'check')} failed.` : '\nAll checks passed.')
    process.exitCode = failures > 0 ? EXIT.gateFailed : EXIT.valid
  })
}
