import type { PlannedCell } from './suite.ts'

/** Begins blocks in order, `jobs` at a time. Those that occupy the same thing take turns. */
export async function eachBlock<Cell extends PlannedCell>(
  blocks: Cell[][],
  jobs: number,
  work: (block: Cell[]) => Promise<void>,
): Promise<void> {
  const waiting = blocks.values()
  const turns = new Map<string | undefined, Promise<void>>()
  const job = async (): Promise<void> => {
    for (const block of waiting) {
      const occupied = block[0]?.occupies
      const turn = Promise.resolve(turns.get(occupied)).then(() => work(block))
      if (occupied !== undefined) turns.set(occupied, turn)
      await turn
    }
  }
  await Promise.all(Array.from({ length: Math.min(jobs, blocks.length) }, job))
}
