import { DamagedEvidence, lastAttempt, StoredCell } from '../../evidence/cell-folder.ts'
import type { RunFolder } from '../../evidence/run-folder.ts'
import type { Usage } from './protocols/protocol.ts'
import { readRecord, type RecordLine } from './record.ts'

/** What the gateway charged for in every stored attempt of a run, the ones that no longer count too. */
export function storedUsage({ dir, plan }: Pick<RunFolder, 'dir' | 'plan'>): Usage[] {
  return plan.blocks
    .flat()
    .flatMap((cell) => Array.from({ length: lastAttempt(dir, cell) }, (_, index) => usageIn(dir, cell, index + 1)))
    .flat()
}

function usageIn(dir: string, cell: string, attempt: number): Usage[] {
  let lines: RecordLine[]
  try {
    lines = new StoredCell(dir, cell, attempt).lines('gateway.jsonl')
  } catch (error) {
    if (error instanceof DamagedEvidence) return []
    throw error
  }
  let conversation = 0
  return readRecord(lines).flatMap(({ status, reply, fields, news }) => {
    conversation += JSON.stringify(news).length
    // The gateway's rule for a server that reports no usage.
    const input = Math.ceil((JSON.stringify(fields).length + conversation) / 4)
    return status === 200 ? (reply.usage ?? { input, cached: 0, cache_write: 0, output: 0 }) : []
  })
}
