import { runCommand } from './program.ts'

const LINGER_MS = 500

const args = process.argv.slice(2)
await runCommand(args)
// The user's config or a hook may have left something open, such as a pool of connections. Only the UI is meant to stay.
if (args[0] !== 'ui') setTimeout(() => process.stdout.write('', () => process.exit()), LINGER_MS).unref()
