import { statsOf } from '../base/input-file.ts'
import { runProgram } from './run.ts'
import { hasSandbox } from './sandbox.ts'
import { withScope } from './scope.ts'

const SAME_MACHINE = ['--dev-bind', '/', '/', '--unshare-user', '--cap-drop', 'ALL']

/** The same command under bubblewrap, where these files and folders are empty. Its daemons outlive it, as they otherwise would. */
export function hiding(paths: string[], words: string[]): { command: string; args: string[] } {
  const covers = paths.flatMap((path) =>
    statsOf(path)?.isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path],
  )
  return { command: 'bwrap', args: [...SAME_MACHINE, ...covers, '--', ...words] }
}

/** Why this machine cannot run what `hiding` gives, or the sandboxes of the agents, which are also made by bubblewrap. */
export function whyNoSandbox(): Promise<string | undefined> {
  // Chromium's own sandbox must start within ours.
  const inner = hasSandbox() ? ['bwrap', ...SAME_MACHINE] : []
  const trial = [...SAME_MACHINE, '--unshare-net', '--unshare-pid', '--proc', '/proc', ...inner, 'socat', '-V']
  return withScope((scope) => runProgram('bwrap', trial, { cwd: scope.work, env: scope.env() })).then(
    () => undefined,
    ({ stderr }: { stderr?: string }) => stderr?.split('\n')[0] || 'bwrap is not installed',
  )
}
