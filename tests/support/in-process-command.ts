import { format } from 'node:util'
import { runCommand } from '../../cli/program.ts'
import { ownTmp } from './in-process.ts'

/**
 * Runs a command in this process, and gives its `exitCode` and all that it printed through `console.log` and
 * `console.error`. It borrows the process's folder, variables and console, so only one may run at a time.
 */
export async function commandInProcess(args, cwd, env) {
  const before = { cwd: process.cwd(), env: process.env, log: console.log, error: console.error }
  const lines = []
  console.log = console.error = (...parts) => lines.push(format(...parts))
  process.env = env
  process.chdir(cwd)
  try {
    await ownTmp.run(env.TMPDIR, () => runCommand(args))
    return { exitCode: process.exitCode ?? 0, all: lines.join('\n') }
  } finally {
    process.chdir(before.cwd)
    Object.assign(process, { env: before.env, exitCode: undefined })
    Object.assign(console, { log: before.log, error: before.error })
  }
}
