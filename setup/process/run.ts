import { execFileSync, type ExecFileSyncOptions } from 'node:child_process'

/**
 * Runs a program to its end, and gives what it printed. If it fails, the error has its `stderr`. A program that stays,
 * such as a server, is started by `Scope.spawn`.
 */
export async function runProgram(
  command: string,
  args: string[],
  { cwd, env, timeoutMs }: { cwd: string; env?: Record<string, string>; timeoutMs?: number },
): Promise<string> {
  const { execa } = await import('execa')
  return (await execa(command, args, { cwd, env, extendEnv: env === undefined, timeout: timeoutMs })).stdout
}

/** For a caller that cannot wait, or that runs in every command and should not pay for loading execa. */
export function runProgramSync(command: string, args: string[], options: ExecFileSyncOptions = {}): string {
  return String(execFileSync(command, args, options) ?? '')
}
