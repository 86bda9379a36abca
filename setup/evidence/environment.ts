import { existsSync, readFileSync } from 'node:fs'
import os from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import { sourceRoot } from '../process/own-files.ts'
import { sha256 } from '../base/hash.ts'
import { runProgramSync } from '../process/run.ts'

export const machineSchema = z.object({
  /** A hash of the host name, which tells machines apart without publishing their names. */
  id: z.string(),
  platform: z.string(),
  release: z.string(),
  arch: z.string(),
  cpu: z.string(),
  cores: z.number(),
  memory_bytes: z.number(),
  node: z.string(),
})

export const buildSchema = z.object({ version: z.string(), revision: z.string().nullable() })

export type Machine = z.infer<typeof machineSchema>
export type Build = z.infer<typeof buildSchema>

export function describeMachine(): Machine {
  return {
    id: sha256(os.hostname()).slice(0, 8),
    platform: process.platform,
    release: os.release(),
    arch: process.arch,
    cpu: os.cpus()[0]?.model ?? 'unknown',
    cores: os.availableParallelism(),
    memory_bytes: os.totalmem(),
    node: process.versions.node,
  }
}

let build: Build | undefined

/** This copy of wirebench. A checkout asks git, and only once. */
export function describeBuild(): Build {
  return { ...(build ??= readBuild()) }
}

function readBuild(): Build {
  const built = join(sourceRoot, 'build.json')
  if (existsSync(built)) return buildSchema.parse(JSON.parse(readFileSync(built, 'utf8')))
  const manifest: unknown = JSON.parse(readFileSync(join(sourceRoot, 'package.json'), 'utf8'))
  return { ...buildSchema.pick({ version: true }).parse(manifest), revision: revisionOf(sourceRoot) }
}

/** The commit of a checkout, with `-dirty` if it has changes. */
export function revisionOf(folder: string): string | null {
  try {
    const args = ['describe', '--always', '--dirty', '--abbrev=40', '--exclude=*']
    return runProgramSync('git', args, { cwd: folder, stdio: 'pipe' }).trim()
  } catch {
    return null
  }
}
