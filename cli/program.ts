import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Command, CommanderError } from 'commander'
import { messageOf, UsageError } from '../setup/base/usage-error.ts'
import { describeBuild } from '../setup/evidence/environment.ts'
import { sourceExtension } from '../setup/process/own-files.ts'
import { EXIT } from './exit-codes.ts'
import { refuseStrayFlags } from './flags.ts'

/** The flags of the Owl Browser benchmark, whose command lines keep working. */
const OLD_FLAGS: Record<string, string[]> = {
  '--agentic': ['agentic'],
  '--benchmark': ['bench'],
  '--concurrency': ['bench', '--concurrency'],
}

const EPILOGUE = `
Examples:
  wirebench agentic                           Six tasks on two MCP servers, with no model
  wirebench agentic --mcp-config .mcp.json    Your own server beside them
  wirebench agentic --tasks all --stacks all  The whole task bank
  wirebench look localhost:3000               What each stack makes of your page
  wirebench compare output-base output-head   Did this release get worse?

--agentic, --benchmark and --concurrency stand for agentic, bench and bench --concurrency.

Exit codes: 0 the measurement is valid, 1 a gate failed, 2 bad usage or config,
3 the measurement is not valid, 130 interrupted.`

/** Runs one command line, and sets the exit code. */
export async function runCommand([first = '--help', ...rest]: string[]): Promise<void> {
  const program = await buildProgram()
  try {
    await program.parseAsync([...(OLD_FLAGS[first] ?? [first]), ...rest], { from: 'user' })
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.valid : EXIT.badUsage
    else {
      console.error(messageOf(error))
      process.exitCode = error instanceof UsageError ? EXIT.badUsage : EXIT.notValid
    }
  }
}

async function buildProgram(): Promise<Command> {
  const program = new Command('wirebench')
    .description('Benchmark browser stacks for AI agents, measured at the wire.')
    .version(describeBuild().version)
    .configureHelp({ sortSubcommands: true })
    .addHelpText('after', EPILOGUE)
    .exitOverride()

  // Each file in commands/ registers its own, and loads what is heavy only when it runs.
  const folder = join(import.meta.dirname, 'commands')
  for (const file of readdirSync(folder).filter((name) => name.endsWith(sourceExtension))) {
    const { register } = (await import(pathToFileURL(join(folder, file)).href)) as {
      register: (program: Command) => void
    }
    register(program)
  }
  refuseStrayFlags(program)
  return program
}
