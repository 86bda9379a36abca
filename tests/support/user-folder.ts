import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { execa } from 'execa'
import { loadSettings } from '../../specs/settings.ts'
import { listProcesses } from '../../setup/process/process-table.ts'
import { SHELL } from './quick-chromium.ts'

export const ROOT = join(import.meta.dirname, '..', '..')

/** The tests start the command some hundred times, and each start would otherwise compile the whole tree again. */
const COMPILE_CACHE = join(ROOT, 'node_modules', '.cache', 'compiled')

/** The V8 flags of a test's worker. Only processes with the same ones share a compile cache. Overhead is timed with none. */
export const V8_FLAGS = process.execArgv.filter((flag) => /-(size|budget)=/.test(flag))

const cacheDir =
  process.env.WIREBENCH_CACHE_DIR ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'wirebench')

/** A user's empty folder, with an environment built from nothing and a temporary folder of its own. */
export class Workspace {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'wt-')))
  dir = join(this.root, 'work')
  tmp = join(this.root, 't')
  env = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: this.root,
    TMPDIR: this.tmp,
    WIREBENCH_CACHE_DIR: cacheDir,
    CHROME_BIN: SHELL ?? process.env.CHROME_BIN,
    AGENTIC_FIXTURE_PORT: '0',
    NO_COLOR: '1',
    NODE_COMPILE_CACHE: COMPILE_CACHE,
  }

  constructor() {
    for (const folder of [this.dir, this.tmp]) mkdirSync(folder)
  }

  /** The real command. Never rejects: look at `exitCode` and `all`. */
  wirebench(args, env = {}) {
    return this.run(process.execPath, [...V8_FLAGS, join(ROOT, 'cli/wirebench.js'), ...args], env)
  }

  /** A command in this process, which takes a fifth of the time. Only one may run at a time. */
  async command(args, env = {}) {
    const { commandInProcess } = await import('./in-process-command.ts')
    return commandInProcess(args, this.dir, { ...this.env, ...env })
  }

  /** A suite in this process, which is much quicker than the command. Settings are given as variables. */
  async suite(id, env = {}, options = {}) {
    const { runInProcess } = await import('./in-process.ts')
    return runInProcess(id, await this.settings(env), { ...options, tmp: this.tmp })
  }

  /** What `wirebench verify` finds and prints, in this process. */
  async verify(folder = 'output') {
    const { verifyOutput } = await import('../../specs/run/verify.ts')
    const { describeVerification, isVerified } = await import('../../reporters/verify/describe.ts')
    const verification = await verifyOutput(this.path(folder))
    return { verified: isVerified(verification), all: stripVTControlCharacters(describeVerification(verification)) }
  }

  vitest(args, env = {}) {
    const NODE_OPTIONS = `--import=${import.meta.resolve('./warm-stacks.ts')}`
    return this.run(process.execPath, [join(ROOT, 'node_modules/vitest/vitest.mjs'), '--root', ROOT, ...args], {
      NODE_OPTIONS,
      ...env,
    })
  }

  run(command, args, env = {}) {
    return execa(command, args, {
      cwd: this.dir,
      env: { ...this.env, ...env },
      extendEnv: false,
      reject: false,
      all: true,
      stdin: 'ignore',
    })
  }

  settings(env = {}) {
    return loadSettings({ ...this.env, ...env }, this.dir)
  }

  path(name) {
    return join(this.dir, name)
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true })
    writeFileSync(this.path(name), content)
    return this.path(name)
  }

  /** Writes a config file that holds data alone. */
  config(config) {
    return this.write('wirebench.config.ts', `export default ${JSON.stringify(config)}`)
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8')
  }

  json(name) {
    return JSON.parse(this.read(name))
  }

  exists(name) {
    return existsSync(this.path(name))
  }

  /** The processes and scope folders that commands run here have left behind. */
  leftovers() {
    const processes = listProcesses().filter((entry) => entry.paths().includes(this.root))
    return [
      ...processes.map((entry) => entry.paths()),
      ...readdirSync(this.tmp).filter((name) => name.startsWith('wb-')),
    ]
  }

  /** One file, or by default the whole workspace. */
  remove(name = '..') {
    rmSync(this.path(name), { recursive: true, force: true })
  }
}
