import { type RunnerTask, TestRunner } from 'vitest'

/** Gives a stored cell the time that it took to measure. Vitest would show how long it took to grade again. */
export default class CellRunner extends TestRunner {
  override onAfterRunTask(test: RunnerTask): void {
    const { source, measured_ms } = test.meta
    if (test.result && source === 'stored' && measured_ms !== undefined) test.result.duration = measured_ms
    super.onAfterRunTask(test)
  }
}
