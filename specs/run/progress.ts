import type { TestCase, TestModule } from 'vitest/node'
import { duration, paint, plain } from '../../reporters/terminal.ts'

/** One line for each cell that was measured, with an estimate of the time left. It reads the same in a log file. */
export class Progress {
  #total = 0
  // Vitest reports finished tests a second time when a run is cancelled.
  #done = new Set<string>()
  #measured = 0
  #startedAt: number | undefined

  /** A filter has by now marked what it leaves out. */
  add(module: TestModule): void {
    this.#total += [...module.children.allTests()].filter(({ options }) => options.mode !== 'skip').length
  }

  lineFor(test: TestCase): string | undefined {
    const { source, verdict } = test.meta()
    const { state } = test.result()
    if (!source || state === 'skipped' || this.#done.has(test.id)) return undefined
    this.#done.add(test.id)
    if (source !== 'measured') return undefined

    const took = test.diagnostic()?.duration ?? 0
    this.#startedAt ??= performance.now() - took
    const left = ((performance.now() - this.#startedAt) / ++this.#measured) * (this.#total - this.#done.size)
    const position = `[${String(this.#done.size).padStart(String(this.#total).length)}/${this.#total}]`
    const mark = state === 'passed' ? paint('green', '✓') : paint('red', '✗')
    const times = duration(took) + (left > 0 ? `, about ${duration(left)} left` : '')
    return [
      position,
      mark,
      test.fullName.replaceAll(' > ', ' · '),
      verdict && `→ ${plain(verdict)}`,
      paint('dim', `(${times})`),
    ]
      .filter(Boolean)
      .join(' ')
  }
}
