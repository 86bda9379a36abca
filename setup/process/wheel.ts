import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { findOnPath } from './chromium.ts'
import type { CacheOptions } from './npm-package.ts'
import { runProgram } from './run.ts'

export interface Wheel {
  name: string
  version: string
  /** The SHA-256 of its file for each platform. */
  hashes: string[]
  /** The path of a program inside it. */
  bin: string
}

/** Installs a wheel, and gives its program. */
export async function unpackWheel(wheel: Wheel, options: CacheOptions): Promise<string> {
  return join(await installWheel(wheel, options), wheel.bin)
}

/** Unpacks a wheel into the cache unless it is there, and gives its folder. pip fetches it, so the user's index settings hold. */
export async function installWheel(
  { name, version, hashes, bin }: Omit<Wheel, 'bin'> & Partial<Wheel>,
  { cacheDir, cwd }: CacheOptions,
): Promise<string> {
  const wheels = join(cacheDir, 'wheels')
  const folder = join(wheels, `${name}@${version}`)
  if (existsSync(folder)) return folder
  const python = findOnPath('python3')
  if (!python)
    throw new Error(`${name} is fetched from PyPI, and there is no python3 on the PATH. Install Python with pip`)

  console.error(`Fetching ${name} ${version} from PyPI into ${cacheDir}…`)
  mkdirSync(wheels, { recursive: true })
  const staging = mkdtempSync(join(wheels, 'staging-'))
  const [wanted, fetched, unpacked] = [join(staging, 'wanted.txt'), join(staging, 'fetched'), join(staging, 'unpacked')]
  try {
    writeFileSync(wanted, [`${name}==${version}`, ...hashes.map((hash) => `--hash=sha256:${hash}`)].join(' '))
    const flags = ['--no-deps', '--only-binary=:all:', '--require-hashes', '--retries=1', '--no-input']
    await runProgram(python, ['-m', 'pip', 'download', ...flags, '-r', wanted, '-d', fetched], { cwd }).catch(
      ({ stderr = '', shortMessage }: { stderr?: string; shortMessage: string }) => {
        const reason = /^ERROR: (.*)/m.exec(stderr)?.[1] ?? (stderr.trim().split('\n').at(-1) || shortMessage)
        throw new Error(`pip could not fetch ${name} ${version}: ${reason}`)
      },
    )
    const [file = ''] = readdirSync(fetched)
    await runProgram(python, ['-m', 'zipfile', '-e', join(fetched, file), unpacked], { cwd })
    if (bin) chmodSync(join(unpacked, bin), 0o755)
    if (!existsSync(folder)) renameSync(unpacked, folder)
    return folder
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
}
