import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import pMap from 'p-map'
import type { Settings } from '../../setup/config/load.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import { writeAtomically } from '../../setup/evidence/atomic-write.ts'
import { listRuns } from '../../setup/evidence/run-folder.ts'
import { entryFor, pathOf } from '../history/store.ts'
import type { PublishedSuite } from '../publisher.ts'
import { reportFiles } from '../report/files.ts'
import { failedGates, readinessOf } from '../report/readiness.ts'
import { readSuiteFiles, type SuiteFiles, type SuiteSection } from '../report/suite-files.ts'
import { paint, plain, plural } from '../terminal.ts'
import { AT_ONCE, BucketFolder } from './bucket.ts'
import { invalidate } from './cloudfront.ts'

export interface Upload {
  /** `held`: at least one suite was kept back, and any others were uploaded. */
  state: 'uploaded' | 'held' | 'failed'
  /** For the terminal. */
  text: string
}

/** Uploads one suite of the output folder or all of them, and then a report of all that the bucket holds. */
export async function upload(suites: PublishedSuite[], settings: Settings, only?: string): Promise<Upload> {
  const bucket = await BucketFolder.open(settings)
  const { ready, held } = choose(await readSuiteFiles(suites, settings.outputDir), only, settings.forceUpload)
  const lines = held.map((reason) => paint('yellow', `Not uploaded: ${plain(reason)}`))
  try {
    if (ready.length > 0) {
      const sent =
        (await sendSuites(bucket, ready, settings)) +
        (await sendEntries(suites, bucket, ready, settings.outputDir)) +
        (await sendReport(suites, bucket, ready, settings.outputDir))
      lines.push(`Uploaded ${plural(sent, 'file')} to ${bucket.destination.url}`)
      if (settings.cloudfrontDistributionId) {
        lines.push(`Invalidated ${await invalidate(settings)} on CloudFront.`)
      }
    }
    return { state: held.length > 0 ? 'held' : 'uploaded', text: lines.join('\n') }
  } catch (error) {
    const failure = `The upload failed. ${plain(settings.secrets.redact(messageOf(error)))}`
    const retry = `The results are safe in ${settings.outputDir}. "wirebench publish" tries again.`
    return { state: 'failed', text: [...lines, paint('red', failure), retry].join('\n') }
  } finally {
    bucket.close()
  }
}

function choose(
  files: SuiteFiles,
  only: string | undefined,
  force: boolean,
): { ready: SuiteSection[]; held: string[] } {
  const wanted = ({ suite }: { suite: string }): boolean => (only ?? suite) === suite
  const readiness = readinessOf(files)
  const ready: SuiteSection[] = []
  const held = files.leftOut.filter(wanted).map(({ file, reason }) => `${file} cannot be read: ${reason}.`)
  for (const section of files.sections.filter(wanted)) {
    const failed = failedGates(readiness, section.suite).map(({ id }) => id)
    if (force || failed.length === 0) ready.push(section)
    else held.push(`${section.file} is an investigation (${failed.join(', ')}). --force uploads it, labelled as one.`)
  }
  return { ready, held }
}

/** What a suite's file points to goes up before it. */
async function sendSuites(bucket: BucketFolder, sections: SuiteSection[], settings: Settings): Promise<number> {
  const { outputDir, uploadEvidence } = settings
  const send = (path: string): Promise<void> => bucket.put(path, readFileSync(join(outputDir, path)))
  const linked = sections.flatMap((section) => [
    ...(section.attachments ?? []),
    ...(uploadEvidence ? evidenceOf(section, outputDir) : []),
  ])
  await pMap(linked, send, AT_ONCE)
  for (const { file } of sections) await send(file)
  return linked.length + sections.length
}

/** The folder of an earlier release has no entries, so each is made from its suite's file. */
async function sendEntries(
  suites: PublishedSuite[],
  bucket: BucketFolder,
  sent: SuiteSection[],
  outputDir: string,
): Promise<number> {
  for (const suite of suites.filter(({ id }) => sent.some((section) => section.suite === id))) {
    const { id, text } = await entryFor(suite, outputDir)
    if (!(await bucket.get(pathOf(id)))) await bucket.put(pathOf(id), text)
  }
  return sent.length
}

function evidenceOf({ suite, runs }: SuiteSection, outputDir: string): string[] {
  return listRuns(outputDir, suite)
    .filter((id) => runs.some(({ run_id }) => run_id === id))
    .flatMap((id) => readdirSync(join(outputDir, 'runs', id), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => relative(outputDir, join(entry.parentPath, entry.name)))
}

/**
 * The bucket's report is built from the bucket's own suite files, so it neither drops a suite nor shows one held back.
 * Two uploads at the same moment keep both suite files, but the report may lack one until the next upload.
 */
async function sendReport(
  suites: PublishedSuite[],
  bucket: BucketFolder,
  sent: SuiteSection[],
  outputDir: string,
): Promise<number> {
  const merged = mkdtempSync(join(tmpdir(), 'wirebench-upload-'))
  const fetchMissing = async (paths: string[]): Promise<void> => {
    for (const path of paths.filter((name) => !existsSync(join(merged, name)))) {
      const content = await bucket.get(path)
      if (content) writeAtomically(join(merged, path), content)
    }
  }
  try {
    for (const path of sent.flatMap(({ file, attachments = [] }) => [file, ...attachments])) {
      cpSync(join(outputDir, path), join(merged, path))
    }
    await fetchMissing(suites.map(({ file }) => file))
    await fetchMissing((await readSuiteFiles(suites, merged)).sections.flatMap(({ attachments = [] }) => attachments))
    const files = Object.entries(await reportFiles(suites, merged))
    for (const [name, content] of files) await bucket.put(name, content)
    return files.length
  } finally {
    rmSync(merged, { recursive: true, force: true })
  }
}
