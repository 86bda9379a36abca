import type { Settings } from '../../setup/config/load.ts'
import { collectGarbage } from '../../setup/base/collect-garbage.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import { SUITES } from '../suites.ts'
import type { SuiteResult } from './publish.ts'
import { addEntry, entryFor } from '../../reporters/history/store.ts'
import { readPublished } from '../../reporters/published.ts'
import { readinessSchema } from '../../reporters/report/schema.ts'
import { afterRun } from '../../reporters/upload/hooks.ts'

/**
 * Once a suite's files are written, rebuilds the report around them and adds the run to the history. With settings, it
 * uploads them if those ask for it.
 */
export async function followUp(result: SuiteResult, settings: Settings | undefined): Promise<void> {
  const { publishTo, suite } = result.context
  if (!publishTo || result.published.length === 0) return
  try {
    await collectGarbage(result.cellCount)
    const { writeReport } = await import('../../reporters/report/write.ts')
    result.afterword.push(await writeReport(SUITES, publishTo, suite))
  } catch (error) {
    result.invalid.push(`The report could not be written: ${messageOf(error)}. Mend that, then run "wirebench report".`)
    return
  }
  try {
    await collectGarbage(result.cellCount)
    await record(publishTo, suite)
  } catch (error) {
    result.invalid.push(
      `The run could not be added to the history: ${messageOf(error)}. Mend that, then run "wirebench history".`,
    )
  }
  const upload = settings && (await afterRun(SUITES, settings, suite))
  if (upload) result.afterword.push(upload.text)
  result.uploadFailed = upload?.state === 'failed'
}

async function record(outputDir: string, suiteId: string): Promise<void> {
  const readiness = readPublished(outputDir, 'publish-readiness.json', readinessSchema)
  for (const suite of SUITES.filter(({ id }) => id === suiteId))
    addEntry(outputDir, await entryFor(suite, outputDir, readiness))
}
