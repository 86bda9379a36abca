import { Stuck } from '../../fixtures/playbook/stuck.ts'
import type { Session } from './dialect.ts'

export interface Commands {
  /** Runs one command, or several in one call, and gives what they printed. */
  run(args: string[], ...more: string[][]): Promise<string>
  read(path: string): ReturnType<Session['call']>
  /** Runs a command that saves an image, and looks at the file that `pattern` finds in its answer. */
  capture(args: string[], pattern: RegExp): Promise<Uint8Array | undefined>
}

/** The ways to use the command line `name`, whether the agent has its one tool or a shell. */
export function commandsOf(session: Session, name: string): Commands {
  const run: Commands['run'] = async (args, ...more) =>
    (await session.call(name, { args, ...(more.length > 0 && { more }) })).text
  const read: Commands['read'] = (path) => session.call(name, { read: path })
  return {
    run,
    read,
    async capture(args, pattern) {
      const path = pattern.exec(await run(args))?.[1]
      if (!path) throw new Stuck(`${name} ${args.join(' ')} named no file`)
      return (await read(path)).images[0]
    },
  }
}
