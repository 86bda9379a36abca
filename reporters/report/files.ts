import type { PublishedSuite } from '../publisher.ts'
import { reportData } from './data.ts'
import { environmentSchema, type ReportData, versionsSchema } from './schema.ts'
import { readSuiteFiles } from './suite-files.ts'
import { summaryOf } from './summary.ts'

/**
 * The report's files by name, the index last. Apart from `generated_at`, which only the JSON files hold, they are a pure
 * function of the suite files in the folder. It writes nothing.
 */
export async function reportFiles(suites: PublishedSuite[], outputDir: string): Promise<Record<string, string>> {
  return filesOf(reportData(await readSuiteFiles(suites, outputDir)))
}

export async function filesOf(data: ReportData): Promise<Record<string, string>> {
  const { schema_version, generated_at, readiness, runs } = data
  const stamp = { schema_version, generated_at }
  const json = (value: object): string => `${JSON.stringify(value, null, 1)}\n`
  const { pageOf } = await import('./html/page.ts')
  return {
    'environment.json': json(environmentSchema.parse({ ...stamp, status: readiness.status, runs })),
    'versions.json': json(versionsSchema.parse({ ...stamp, status: readiness.status, runs })),
    'publish-readiness.json': json({ ...stamp, ...readiness }),
    'summary.md': summaryOf(data),
    'report-data.json': `${JSON.stringify(data)}\n`,
    'index.html': await pageOf(data),
  }
}
