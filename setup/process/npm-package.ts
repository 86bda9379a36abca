import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { messageOf } from '../base/usage-error.ts'
import { sha256 } from '../base/hash.ts'
import { rememberResolved, resolvedLastTime, resolvedThisRun } from './resolved-specs.ts'
import { runProgram } from './run.ts'

export interface CacheOptions {
  cacheDir: string
  cwd: string
}

export interface InstalledPackage {
  name: string
  version: string
  /** The package's own folder. */
  dir: string
  /** The folder that holds its `node_modules`. */
  prefix: string
  /** Absolute paths, by command name. */
  bins: Record<string, string>
}

export interface InstallOptions {
  /** Installed beside it. */
  peers?: string[]
  /** Install scripts never run. A package that needs one gets this instead, before it enters the cache. */
  finish?: (installed: InstalledPackage) => Promise<void>
}

const EXACT_SPEC = /^(@[\w.-]+\/)?[\w.-]+@\d+\.\d+\.\d+(-[\w.-]+)?$/
const NO_NETWORK = /\b(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ECONNRESET|ETIMEDOUT|E(NET|HOST)UNREACH)\b/

const manifestSchema = z.object({
  name: z.string().default(''),
  version: z.string().default(''),
  bin: z.union([z.string(), z.record(z.string(), z.string())]).default({}),
  dependencies: z.record(z.string(), z.string()).default({}),
})

/**
 * Installs an npm spec into the cache, unless it is there. A spec such as `pkg@latest` is resolved once for each run, and
 * with no network it stays what it was last time.
 */
export async function installPackage(
  spec: string,
  { cacheDir, cwd }: CacheOptions,
  options: InstallOptions = {},
): Promise<InstalledPackage> {
  const packages = join(cacheDir, 'packages')
  const isExact = EXACT_SPEC.test(spec)
  const known = join(packages, isExact ? folderName(spec) : (resolvedThisRun(spec) ?? 'unresolved'))
  if (existsSync(known)) return describe(known)

  console.error(`Installing ${spec} from npm into ${cacheDir}…`)
  mkdirSync(packages, { recursive: true })
  const staging = mkdtempSync(join(packages, 'staging-'))
  const earlier = isExact ? undefined : resolvedLastTime(spec, packages)
  try {
    // npm waits for ten seconds before each retry.
    await npmInstall(staging, [spec], cwd, earlier ? 0 : 1)
    const [name = ''] = Object.keys(readManifest(staging).dependencies)
    writeFileSync(join(staging, 'name'), name)
    if (options.peers) await npmInstall(staging, options.peers, cwd, 1)
    await options.finish?.(describe(staging))
    const folder = isExact ? folderName(spec) : folderFor(staging)
    if (!existsSync(join(packages, folder))) renameSync(staging, join(packages, folder))
    if (!isExact) rememberResolved(spec, packages, folder)
    return describe(join(packages, folder))
  } catch (error) {
    if (!earlier || !NO_NETWORK.test(messageOf(error))) throw error
    rememberResolved(spec, packages, earlier)
    const installed = describe(join(packages, earlier))
    console.error(`npm cannot reach its registry, so ${spec} is ${installed.version}, as it was last time.`)
    return installed
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
}

/** The wanted command, else the one that bears the package's name, else its first. */
export function mainBin({ name, bins }: Pick<InstalledPackage, 'name' | 'bins'>, wanted?: string): string {
  const bin = wanted ? bins[wanted] : (bins[basename(name)] ?? Object.values(bins)[0])
  if (!bin) throw new Error(`the package.json of ${name} names no "bin"${wanted ? ` called ${wanted}` : ''}`)
  return bin
}

/** A package in its own folder, installed or checked out. */
export function readPackage(dir: string): Omit<InstalledPackage, 'prefix'> {
  const { name, version, bin } = readManifest(dir)
  const bins = Object.entries(typeof bin === 'string' ? { [basename(name)]: bin } : bin)
  return { name, version, dir, bins: Object.fromEntries(bins.map(([command, path]) => [command, join(dir, path)])) }
}

/** The same package at another version. */
export function atVersion(spec: string, version: string): string {
  return `${spec.replace(/(?<=.)@.*/, '')}@${version}`
}

export async function npmInstall(
  prefix: string,
  specs: string[],
  cwd: string,
  retries: number,
  more: string[] = [],
): Promise<void> {
  const flags = [
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--install-links',
    '--save',
    '--package-lock',
    `--fetch-retries=${retries}`,
    ...more,
  ]
  await runProgram('npm', ['install', '--prefix', prefix, ...flags, '--', ...specs], { cwd }).catch(
    ({ stderr = '', shortMessage }: { stderr?: string; shortMessage: string }) => {
      const reason = stderr.split('\n').filter((line) => line.startsWith('npm error'))
      throw new Error(`npm could not install ${specs.join(' ')}: ${reason.slice(0, 2).join(' ') || shortMessage}`)
    },
  )
}

function folderFor(staging: string): string {
  const { name, version } = describe(staging)
  const lock = readFileSync(join(staging, 'package-lock.json'), 'utf8')
  const integrities = lock.match(/"integrity": ".*"/g) ?? []
  // A folder has no integrity hash, so it is never taken for an earlier copy of itself.
  const identity = /"file:(?![^"]*\.tgz")/.test(lock) ? staging : integrities.join()
  return folderName(`${name}@${version}+${sha256(identity).slice(0, 8)}`)
}

function folderName(spec: string): string {
  return spec.replaceAll('/', '+')
}

function describe(prefix: string): InstalledPackage {
  return { ...readPackage(join(prefix, 'node_modules', readFileSync(join(prefix, 'name'), 'utf8'))), prefix }
}

function readManifest(dir: string): z.infer<typeof manifestSchema> {
  return manifestSchema.parse(JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8')))
}
