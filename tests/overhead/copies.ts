import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../support/user-folder.ts'

export const RELEASE = '5e53aab'

const git = (...args) => execFileSync('git', args, { cwd: ROOT, stdio: 'pipe', encoding: 'utf8' })

/** A checkout of the release that the targets are set against, on this checkout's dependencies. */
export function copyOfRelease(dir) {
  mkdirSync(dir)
  try {
    git('archive', `--output=${dir}.tar`, RELEASE)
  } catch (error) {
    throw new Error(
      `This part compares with commit ${RELEASE}, which git cannot give: ${String(error.stderr ?? error.message).trim()}\n` +
        'Run it in a clone with the whole history ("git fetch --unshallow").',
    )
  }
  execFileSync('tar', ['-xf', `${dir}.tar`, '-C', dir])
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'))
  return dir
}

export function copyOfCheckout(dir) {
  for (const path of git('ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0'))
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(dir, path))
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'))
  return dir
}

/** Has a copy run from dist/, as the installed package does. */
export function built(dir) {
  execFileSync(process.execPath, ['cli/build.js'], { cwd: dir })
  rmSync(join(dir, 'cli/main.ts'))
  return dir
}

/** Runs a copy's command as a user would, with none of the tests' compile cache. Gives the time from start to exit. */
export async function timeCommand(workspace, copy, args, prefix = []) {
  const [program, ...rest] = [...prefix, process.execPath, join(copy, 'cli/wirebench.js'), ...args]
  const start = performance.now()
  const { exitCode, all } = await workspace.run(program, rest, { NODE_COMPILE_CACHE: undefined })
  if (exitCode !== 0) throw new Error(`"wirebench ${args.join(' ')}" in ${copy} ended with ${exitCode}:\n${all}`)
  return performance.now() - start
}
