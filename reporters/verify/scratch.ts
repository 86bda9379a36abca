import { mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** An empty output folder with the same evidence, which is removed when the process ends. */
export function scratchBeside(outputDir: string): string {
  const scratch = linkedTo(outputDir)
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }))
  return scratch
}

/** The same, removed when `use` is done with it. */
export async function withScratchBeside<Value>(
  outputDir: string,
  use: (scratch: string) => Promise<Value>,
): Promise<Value> {
  const scratch = linkedTo(outputDir)
  try {
    return await use(scratch)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

function linkedTo(outputDir: string): string {
  const scratch = mkdtempSync(join(tmpdir(), 'wirebench-verify-'))
  symlinkSync(join(outputDir, 'runs'), join(scratch, 'runs'), 'junction')
  return scratch
}
