// Which folder of the cache a spec such as `pkg@latest` stands for.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { sha256 } from '../base/hash.ts'

export function resolvedThisRun(spec: string): string | undefined {
  return ofThisRun()[spec]
}

export function resolvedLastTime(spec: string, packages: string): string | undefined {
  const note = noteOn(spec, packages)
  const folder = existsSync(note) ? readFileSync(note, 'utf8') : ''
  return folder && existsSync(join(packages, folder, 'name')) ? folder : undefined
}

export function rememberResolved(spec: string, packages: string, folder: string): void {
  process.env.WIREBENCH_INTERNAL_RESOLVED = JSON.stringify({ ...ofThisRun(), [spec]: folder })
  writeFileSync(noteOn(spec, packages), folder)
}

// Kept in the environment, so that workers use the very copy that the plan was made with.
function ofThisRun(): Record<string, string> {
  return z.record(z.string(), z.string()).parse(JSON.parse(process.env.WIREBENCH_INTERNAL_RESOLVED ?? '{}'))
}

function noteOn(spec: string, packages: string): string {
  return join(packages, `resolved-${sha256(spec).slice(0, 16)}`)
}
