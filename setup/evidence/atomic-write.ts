import { globSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** A reader sees the old file or the new one, and never a part of either. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  writeAllAtomically({ [path]: content })
}

/** Writes every file before it replaces any, so that a full disk leaves the old set as it was. */
export function writeAllAtomically(files: Record<string, string | Uint8Array>): void {
  const staged = (path: string): string => `${path}.${process.pid}.partial`
  try {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(staged(path), content, { flush: true })
    }
    for (const path of Object.keys(files)) renameSync(staged(path), path)
  } finally {
    for (const path of Object.keys(files)) rmSync(staged(path), { force: true })
  }
}

/** Removes what a killed process had staged in an output folder. */
export function removeStaged(outputDir: string): void {
  for (const name of globSync('{.,screenshots,runs/*}/*.[0-9]*.partial', { cwd: outputDir }))
    rmSync(join(outputDir, name))
}
