import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { hostname, uptime } from 'node:os'
import { join } from 'node:path'
import { messageOf, UsageError } from '../base/usage-error.ts'
import { listProcesses } from '../process/process-table.ts'
import { removeStaged } from './atomic-write.ts'

/**
 * Keeps a second run out of an output folder, and returns the function that lets it in again. A lock whose process has
 * died is taken over at once, so `--resume` works straight after a SIGKILL.
 */
export function lockOutput(outputDir: string): () => void {
  const path = join(outputDir, '.lock')
  const claim = (): void => writeFileSync(path, `${process.pid} ${uptime()} ${hostname()}`, { flag: 'wx' })
  let created: string | undefined
  try {
    created = mkdirSync(outputDir, { recursive: true })
    try {
      claim()
    } catch (error) {
      if (!(error instanceof Error && 'code' in error && error.code === 'EEXIST')) throw error
      refuseIfHeld(path, outputDir)
      rmSync(path, { force: true })
      claim()
      removeStaged(outputDir)
    }
  } catch (error) {
    if (error instanceof UsageError) throw error
    throw new UsageError(`OUTPUT_DIR (--output) is ${outputDir}, which cannot be written: ${messageOf(error)}.`)
  }
  const release = (): void => {
    process.off('exit', release)
    rmSync(path, { force: true })
    if (created && readdirSync(outputDir).length === 0) rmdirSync(outputDir)
  }
  process.on('exit', release)
  return release
}

function refuseIfHeld(path: string, outputDir: string): void {
  const [pid, lockedAt, host] = readFileSync(path, 'utf8').split(' ')
  const alive = (): boolean =>
    listProcesses().some((entry) => entry.pid === Number(pid) && entry.startedAt <= Number(lockedAt) + 1)
  if (host === undefined || (host === hostname() && (Number(pid) === process.pid || !alive()))) return
  throw new UsageError(
    `Another run (process ${pid} on ${host}) is writing to ${outputDir}. Wait for it, or give this run its own --output. ` +
      `If that run is gone, delete ${path}.`,
  )
}
