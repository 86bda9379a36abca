import { freePort } from '../../fixtures/free-port.ts'
import type { Scope } from '../process/scope.ts'
import type { Launch } from '../witnesses/tap/connection.ts'

/** In a published launch, the address of the browser that wirebench started for the stack. */
export const ENGINE_ADDRESS = '{engine}'

/** A browser for a stack to attach to over CDP, in place of the one that it would start. */
export interface Engine {
  version: string | null
  /** `{port}` stands for its port on loopback. */
  command(scope: Scope): { command: string; args: string[]; env?: Record<string, string>; cwd?: string }
}

// A command line is started for each call, so the browser is started only if nothing listens yet. /dev/tcp needs bash.
const SCRIPT = `port=$1 folder=$2 words=$3; shift 3
listens() { (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null; }
if ! listens; then
  (cd "$folder" && exec "\${@:1:words}") </dev/null >/dev/null 2>&1 &
  until listens; do
    kill -0 $! 2>/dev/null || { echo "$1 ended before it served CDP" >&2; exit 1; }
    sleep 0.01
  done
fi
exec "\${@:words+1}"`

/**
 * The stack's own process starts the browser first. So its start is on the clock and its memory in the footprint, exactly
 * as for a stack that starts its own.
 */
export async function attachTo(engine: Engine, scope: Scope): Promise<{ cdp: string; around(launch: Launch): Launch }> {
  const port = String(await freePort())
  const { command, args, env, cwd = scope.work } = engine.command(scope)
  const words = [command, ...args.map((arg) => arg.replaceAll('{port}', port))]
  const first = ['-c', SCRIPT, 'engine', port, cwd, String(words.length), ...words]
  return {
    cdp: `http://127.0.0.1:${port}`,
    around: (launch) =>
      'url' in launch
        ? launch
        : {
            ...launch,
            command: 'bash',
            args: [...first, launch.command, ...(launch.args ?? [])],
            env: { ...env, ...launch.env },
          },
  }
}
