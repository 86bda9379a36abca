import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Settings } from '../../setup/config/load.ts'
import { writeAtomically } from '../../setup/evidence/atomic-write.ts'
import type { PublishedSuite } from '../publisher.ts'
import { BucketFolder } from './bucket.ts'
import { destinationOf } from './destination.ts'
import { installSdk } from './sdk.ts'
import type { Upload } from './upload.ts'

/**
 * Finds bad upload settings and installs the SDK, before anything is measured. A run that replaces only a part of the file
 * `kept` starts from the bucket's copy if there is no local one. Returns a line for the terminal, if it fetched that.
 */
export async function beforeRun(settings: Settings, kept: string | undefined): Promise<string | undefined> {
  if (!settings.s3Bucket) return undefined
  const { url } = destinationOf(settings)
  await installSdk(settings)
  if (kept === undefined || existsSync(join(settings.outputDir, kept))) return undefined
  const bucket = await BucketFolder.open(settings)
  const held = await bucket.get(kept).finally(() => bucket.close())
  if (!held) return undefined
  writeAtomically(join(settings.outputDir, kept), held)
  return `Starting from ${url}${kept}.`
}

/** Uploads the suite that has just been published, if a bucket is set. */
export async function afterRun(
  suites: PublishedSuite[],
  settings: Settings,
  suite: string,
): Promise<Upload | undefined> {
  if (!settings.s3Bucket) return undefined
  const { upload } = await import('./upload.ts')
  return upload(suites, settings, suite)
}
