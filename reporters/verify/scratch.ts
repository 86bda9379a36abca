import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** A temporary folder, which is removed when `use` is done with it or the process exits, as on Ctrl-C. */
export async function withScratch<Value>(use: (scratch: string) => Promise<Value>): Promise<Value> {
  const scratch = mkdtempSync(join(tmpdir(), 'wirebench-verify-'))
  const remove = (): void => rmSync(scratch, { recursive: true, force: true })
  process.on('exit', remove)
  try {
    return await use(scratch)
  } finally {
    process.off('exit', remove)
    remove()
  }
}

/** Makes `folder` an output folder that holds the evidence of `outputDir`, and nothing published. */
export function linkEvidence(outputDir: string, folder: string): string {
  mkdirSync(folder, { recursive: true })
  symlinkSync(join(outputDir, 'runs'), join(folder, 'runs'), 'junction')
  return folder
}
