// The shim only relays, and the command runs in the harness. So a shell never sees the stack's variables or the log, and a
// sandbox that ends all that a command started does not end the stack's daemon. Sandboxes allow named pipes, and no sockets.
import { once } from 'node:events'
import { constants, openSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { Socket } from 'node:net'
import { constants as system } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { now, roundMs } from '../../base/clock.ts'
import { shellLine } from '../../base/shell-line.ts'
import { runProgram } from '../../process/run.ts'
import type { Scope } from '../../process/scope.ts'
import type { Ending, Invocation } from './command.ts'
import type { CliLaunch, Shim } from './connection.ts'

const SIGNALS = ['HUP', 'INT', 'QUIT', 'TERM']
const TRIALS = 5

type Run = (invocation: Invocation) => Promise<Pick<Ending, 'code' | 'signal' | 'fault'>>

export interface OpenShim extends Shim {
  close(): void
}

/** Writes a script that bears the command's name, and has `run` answer each call of it. */
export async function openShim(cli: CliLaunch['cli'], scope: Scope, run: Run): Promise<OpenShim> {
  const [bin, desk] = [scope.folder('bin'), scope.folder('tmp/shim')]
  const script = join(bin, cli.name)
  writeFileSync(script, scriptFor(desk), { mode: 0o755 })
  await runProgram('mkfifo', [join(desk, 'bell')], { cwd: desk, env: scope.env() })
  const pipes = new Set<Socket>()
  const open = (path: string, mode: number): Socket => {
    const fd = openSync(join(desk, path), mode | constants.O_NONBLOCK | constants.O_NOFOLLOW)
    const writable = mode === constants.O_WRONLY
    const pipe = new Socket({ fd, readable: !writable, writable })
    pipes.add(pipe)
    return pipe.on('error', () => {}).on('close', () => pipes.delete(pipe))
  }

  let answer = run
  // Open for writing too, so that it does not end when a shim has rung.
  createInterface({ input: open('bell', constants.O_RDWR) }).on('line', (call) => {
    if (!/^\w+$/.test(call)) return
    // A shim that was killed before it was heard has left no pipes to open.
    serve(join(desk, call), (name, mode) => open(join(call, name), mode), cli, answer).catch(() => {})
  })
  return {
    bin,
    async costMs() {
      answer = async () => ({ code: 0, signal: null })
      const times: number[] = []
      while (times.length < TRIALS) {
        const child = scope.spawn(script, [], { stdio: 'ignore' })
        const startedAt = now()
        await once(child, 'exit')
        times.push(now() - startedAt)
      }
      answer = run
      return roundMs(times.toSorted((a, b) => a - b)[Math.floor(TRIALS / 2)] ?? 0)
    },
    close() {
      for (const pipe of pipes) pipe.destroy()
    },
  }
}

/**
 * It is sh because Node takes 30 ms to start. 3 carries signals, and its end says that the shim was killed. 4 and 5 keep the
 * output open until the harness has it. The input is taken only if the harness opens its pipe.
 */
function scriptFor(desk: string): string {
  return `#!/bin/sh
desk=${shellLine([desk])}
call=$(mktemp -d "$desk/XXXXXXXX") && mkfifo "$call/signals" "$call/out" "$call/err" "$call/in" "$call/exit" || exit 126
printf '%s\\0' "$PWD" "$@" >"$call/words"
env >"$call/variables"
exec 3<>"$call/signals" 4<>"$call/out" 5<>"$call/err" 6<"$call/out" 7<"$call/err" 8<>"$call/exit" 9<&0
trap '' ${SIGNALS.join(' ')}
cat <&6 3>&- 4>&- 5>&- 6<&- 7<&- & out=$!
cat <&7 >&2 3>&- 4>&- 5>&- 6<&- 7<&- & err=$!
(exec 3>&- 4>&- 5>&- 6<&- 7<&- >/dev/null 2>&1; exec cat <&9 >"$call/in") & in=$!
exec 6<&- 7<&-
${SIGNALS.map((name) => `trap 'echo SIG${name} >&3' ${name}`).join('\n')}
echo "\${call##*/}" >"$desk/bell"
until read -r code <&8; do :; done
exec 4>&- 5>&-
kill -9 $in 2>/dev/null
wait $out $err
exit "$code"
`
}

async function serve(
  call: string,
  open: (name: string, mode: number) => Socket,
  { name, input }: CliLaunch['cli'],
  run: Run,
): Promise<void> {
  const [cwd = '', ...args] = readFileSync(join(call, 'words'), 'utf8').split('\0').slice(0, -1)
  const [stdout, stderr, exit] = [
    open('out', constants.O_WRONLY),
    open('err', constants.O_WRONLY),
    open('exit', constants.O_WRONLY),
  ]
  const signals = open('signals', constants.O_RDONLY)
  const stdin = !input || input.some((word) => args.includes(word)) ? open('in', constants.O_RDONLY) : undefined
  const { code, signal, fault } = await run({
    args,
    cwd: statSync(cwd, { throwIfNoEntry: false })?.isDirectory() ? cwd : undefined,
    variables: ownVariables(readFileSync(join(call, 'variables'), 'utf8'), name),
    stdin,
    stdout,
    stderr,
    onStart(kill) {
      createInterface({ input: signals })
        .on('line', (line) => line in system.signals && kill(line as NodeJS.Signals))
        .on('close', () => kill('SIGKILL'))
    },
  }).catch((error: Error) => ({ code: 126, signal: null, fault: { detail: error.message } }))
  if (fault) stderr.write(`${name}: ${fault.detail}\n`)
  stdout.end()
  stderr.end()
  exit.end(`${code ?? 128 + (signal ? system.signals[signal] : 0)}\n`)
  for (const pipe of [signals, stdin]) pipe?.destroy()
}

/** Those that are named after the command, as AGENT_BROWSER_SESSION is. The rest are the agent's own, or its sandbox's. */
function ownVariables(listing: string, name: string): Record<string, string> {
  const prefix = `${name.toUpperCase().replaceAll(/\W/g, '_')}_`
  const pairs = Array.from(listing.matchAll(/^(\w+)=(.*)$/gm), ([, key = '', value = '']) => [key, value] as const)
  return Object.fromEntries(pairs.filter(([key]) => key.startsWith(prefix)))
}
