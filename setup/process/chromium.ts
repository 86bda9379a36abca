import { execFile } from 'node:child_process'
import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { messageOf, UsageError } from '../base/usage-error.ts'
import { runProgramSync } from './run.ts'

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome']
const USUAL_PLACES = [
  '/usr/bin/chromium',
  '/opt/google/chrome/chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
]

export interface ChromiumOptions {
  chromeBin: string | undefined
  cwd: string
}

export const isRoot: boolean = process.getuid?.() === 0

/** Keeps Chromium from calling out, and from working in the background while it is timed. */
export const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
]

/** The one Chromium that every arm uses: `CHROME_BIN`, else one that is found, else one that is installed now. */
export async function ensureChromium(settings: ChromiumOptions): Promise<string> {
  const found = await findChromium(settings)
  if (found) return found
  try {
    installChromium()
  } catch (error) {
    throw new UsageError(
      `Chromium could not be installed (${messageOf(error)}). Install it, or set CHROME_BIN to its path.`,
    )
  }
  const installed = await findChromium(settings)
  if (!installed) throw new UsageError('Chromium was installed but cannot be found. Set CHROME_BIN to its path.')
  return installed
}

export async function findChromium({ chromeBin, cwd }: ChromiumOptions): Promise<string | undefined> {
  if (chromeBin) return namedProgram('CHROME_BIN', chromeBin, cwd)
  const usual = [...COMMANDS.flatMap((name) => findOnPath(name) ?? []), ...USUAL_PLACES].find(isUsable)
  return usual ?? [(await import('playwright')).chromium.executablePath()].find(isExecutable)
}

/** The program that a setting names, by its path or its command. */
export function namedProgram(setting: string, value: string, cwd: string): string {
  const path = findProgram(value, cwd)
  if (path) return path
  throw new UsageError(`${setting} is "${value}", which is not a program. Give the program's path, or unset it.`)
}

export function findProgram(command: string, cwd: string): string | undefined {
  return command.includes('/') ? [resolve(cwd, command)].find(isExecutable) : findOnPath(command)
}

/** Every run asks, so it does not go through `runProgram` and pay for loading execa. */
export async function browserVersion(path: string): Promise<string | null> {
  const { stdout } = await promisify(execFile)(path, ['--version'], { timeout: 30_000 }).catch(() => ({ stdout: '' }))
  return /\d+(\.\d+)+/.exec(stdout)?.[0] ?? null
}

export function findOnPath(command: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter)
  return folders.map((folder) => join(folder, command)).find(isExecutable)
}

export function installDebianPackages(...names: string[]): void {
  console.error(`Installing Debian's ${names.join(', ')} with apt-get…`)
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  for (const args of [['update'], ['install', '-y', ...names]]) {
    runProgramSync('apt-get', ['-qq', ...args], { env, stdio: ['ignore', 'ignore', 'inherit'] })
  }
}

export function isRootOnDebian(): boolean {
  return isRoot && existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))
}

function installChromium(): void {
  if (isRootOnDebian()) return installDebianPackages('chromium')
  console.error("No Chromium was found. Downloading Playwright's build…")
  const cli = join(dirname(createRequire(import.meta.url).resolve('playwright/package.json')), 'cli.js')
  runProgramSync(process.execPath, [cli, 'install', '--no-shell', 'chromium'], { stdio: ['ignore', 2, 2] })
}

// A snap cannot use a profile in our temporary folder, and Ubuntu's chromium-browser is a script that starts the snap.
function isUsable(path: string): boolean {
  if (!isExecutable(path) || path.startsWith('/snap/')) return false
  return statSync(path).size > 65_536 || !readFileSync(path, 'latin1').includes('/snap/bin/')
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}
