import { chmodSync, globSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { endDaemons, variablesFor } from './agent-browser.ts'
import type { StackDefinition } from './stack.ts'

/** agent-browser's native command line, with its makers' skill. */
export const agentBrowserCli: StackDefinition = {
  id: 'agent-browser-cli',
  kind: 'cli',
  package: 'agent-browser@0.41.2',
  takes: { cdp: true, login: true },
  launch: async (context) => ({
    command: nativeProgram(dirname(context.bin)),
    env: await variablesFor(context),
    cli: {
      name: 'agent-browser',
      skill: join(dirname(context.bin), '..', 'skills', 'agent-browser'),
      input: ['--stdin', '--password-stdin', 'batch'],
    },
  }),
  tearDown: endDaemons,
}

/** Its install script puts this on the PATH, in place of a launcher that would start Node for every call. */
function nativeProgram(folder: string): string {
  const system = globSync('/lib/ld-musl-*').length > 0 ? 'linux-musl' : process.platform
  const program = join(folder, `agent-browser-${system}-${process.arch}`)
  if ((statSync(program).mode & 0o111) === 0) chmodSync(program, 0o755)
  return program
}
