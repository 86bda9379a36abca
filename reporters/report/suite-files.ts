import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { UsageError } from '../../setup/base/usage-error.ts'
import type { PublishedSuite } from '../publisher.ts'
import { describeProblem } from '../published.ts'
import { plain } from '../terminal.ts'
import type { Readiness } from './schema.ts'
import type { Section } from './section.ts'

export interface SuiteSection extends Section {
  suite: string
  file: string
}

export interface SuiteFiles {
  sections: SuiteSection[]
  leftOut: Readiness['left_out']
  notRun: string[]
}

/** One file that cannot be read, such as another tool's `report.json`, does not cost the others their report. */
export async function readSuiteFiles(suites: PublishedSuite[], outputDir: string): Promise<SuiteFiles> {
  const found: SuiteFiles = { sections: [], leftOut: [], notRun: [] }
  for (const { id: suite, file, onlyWith, publisher } of suites) {
    if (!existsSync(join(outputDir, file))) {
      if (!onlyWith) found.notRun.push(suite)
      continue
    }
    try {
      const json = parse(readFileSync(join(outputDir, file), 'utf8'))
      const { section } = await publisher()
      found.sections.push({ suite, file, ...section(json, outputDir) })
    } catch (error) {
      found.leftOut.push({ suite, file, reason: describeProblem(error) })
    }
  }
  if (found.sections.length > 0) return found
  const reasons = found.leftOut.map(({ file, reason }) => ` ${file} cannot be read: ${plain(reason)}.`).join('')
  throw new UsageError(
    `${outputDir} holds no results.${reasons} Run a suite first, such as "wirebench ${suites[0]?.id}", or name another folder.`,
  )
}

function parse(text: string): unknown {
  const json: unknown = JSON.parse(text)
  const version = z.object({ schema_version: z.number() }).safeParse(json).data?.schema_version
  if (version === undefined) throw new Error('it has no schema_version, so wirebench did not write it')
  if (version > 1) throw new Error(`it has schema_version ${version}, from a newer wirebench`)
  return json
}
