import { duration, paint, plain } from '../../reporters/terminal.ts'
import type { CellOutcome } from './context.ts'

export const STOPPING = '\nStopping. Finished cells are kept, and --resume measures the rest.'

interface Finished {
  /** As Vitest names the cell's test. */
  name: string
  passed: boolean
  took: number
}

/** One line for each cell that was measured, with an estimate of the time left. It reads the same in a log file. */
export class Progress {
  #total = 0
  // Vitest reports finished tests a second time when a run is cancelled.
  #done = new Set<string>()
  #measured = 0
  #startedAt: number | undefined

  add(cells: number): void {
    this.#total += cells
  }

  lineFor({ cell, source, verdict }: CellOutcome, { name, passed, took }: Finished): string | undefined {
    if (!source || this.#done.has(cell)) return undefined
    this.#done.add(cell)
    if (source !== 'measured') return undefined

    this.#startedAt ??= performance.now() - took
    const left = ((performance.now() - this.#startedAt) / ++this.#measured) * (this.#total - this.#done.size)
    const position = `[${String(this.#done.size).padStart(String(this.#total).length)}/${this.#total}]`
    const mark = passed ? paint('green', '✓') : paint('red', '✗')
    const times = duration(took) + (left > 0 ? `, about ${duration(left)} left` : '')
    return [position, mark, name.replaceAll(' > ', ' · '), verdict && `→ ${plain(verdict)}`, paint('dim', `(${times})`)]
      .filter(Boolean)
      .join(' ')
  }
}
