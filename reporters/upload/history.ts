import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import pMap from 'p-map'
import { messageOf } from '../../setup/base/usage-error.ts'
import type { Settings } from '../../setup/config/load.ts'
import { historyFiles, historyOf } from '../history/draw.ts'
import { addEntry, entryIds, HISTORY, pathOf, readEntries } from '../history/store.ts'
import { paint, plain } from '../terminal.ts'
import { AT_ONCE, BucketFolder } from './bucket.ts'
import { invalidate } from './cloudfront.ts'
import type { Upload } from './upload.ts'

/** Gives the bucket and the folder each other's entries, and uploads a drawing of those that the bucket then holds. */
export async function shareHistory(settings: Settings): Promise<Upload> {
  const { outputDir, forceUpload } = settings
  const bucket = await BucketFolder.open(settings)
  const listed = async (): Promise<string[]> =>
    (await bucket.list(`${HISTORY}/`)).flatMap((path) => /^[\w-]+(?=\.json$)/.exec(basename(path)) ?? []).sort()
  try {
    const before = new Set(await listed())
    const { stored } = readEntries(
      outputDir,
      entryIds(outputDir).filter((id) => !before.has(id)),
    )
    const ready = stored.filter(({ entry }) => forceUpload || entry.failed_gates.length === 0)
    await pMap(ready, ({ id, text }) => bucket.put(pathOf(id), text), AT_ONCE)

    // Another writer may add an entry meanwhile, and must not lose it to this drawing.
    for (let drawn: string[] = [], ids = await listed(); !isDeepStrictEqual(ids, drawn); ids = await listed()) {
      await fetchMissing(bucket, ids, outputDir)
      const files = Object.entries(await historyFiles(historyOf(outputDir, ids)))
      await pMap(files, ([path, text]) => bucket.put(path, text), AT_ONCE)
      drawn = ids
    }
    const lines = [`Shared the history with ${bucket.destination.url}`]
    const held = stored.length - ready.length
    if (held > 0) lines.push(paint('yellow', `Investigations kept back: ${held}. --force uploads them, labelled.`))
    if (settings.cloudfrontDistributionId) lines.push(`Invalidated ${await invalidate(settings)} on CloudFront.`)
    return { state: 'uploaded', text: lines.join('\n') }
  } catch (error) {
    const failure = `The upload failed. ${plain(settings.secrets.redact(messageOf(error)))}`
    return { state: 'failed', text: paint('red', failure) }
  } finally {
    bucket.close()
  }
}

async function fetchMissing(bucket: BucketFolder, ids: string[], outputDir: string): Promise<void> {
  const local = new Set(entryIds(outputDir))
  const fetchOne = async (id: string): Promise<void> => {
    const bytes = await bucket.get(pathOf(id))
    if (bytes) addEntry(outputDir, { id, text: new TextDecoder().decode(bytes) })
  }
  await pMap(
    ids.filter((id) => !local.has(id)),
    fetchOne,
    AT_ONCE,
  )
}
