import type { Command } from 'commander'
import { plain } from '../../reporters/terminal.ts'
import { onInterrupt } from '../../setup/process/interrupts.ts'
import { EXIT } from '../exit-codes.ts'
import { addSettingFlags } from '../flags.ts'
import { settingsFor } from '../idle-flags.ts'

export function register(program: Command): void {
  const command = program
    .command('call')
    .description("List a stack's tools, or call one and show its result and the nodes that the dialect reads")
    .argument('<stack>', "A stack's id")
    .argument('[tool]', "The tool to call, or a command line's first word. Without it, the tools or the help are shown")
    .argument('[json]', "The tool's arguments, as a JSON object, or a command's further words, as a JSON list")
    .option('--url <url>', 'A page to open first, since each call starts the stack afresh')
  addSettingFlags(command).action(
    async (stack: string, tool: string | undefined, json: string | undefined, { url }: { url?: string }) => {
      onInterrupt()
      const settings = await settingsFor(command)
      const { callStack } = await import('../call/call-stack.ts')
      const print = (text: string): void => console.log(settings.secrets.redact(text).split('\n').map(plain).join('\n'))
      const succeeded = await callStack({ stack, tool, json, url }, settings, print)
      process.exitCode = succeeded ? EXIT.valid : EXIT.gateFailed
    },
  )
}
