import { corpusPage, LATE_HEADING, LATE_PAGE, type PageId } from '../../fixtures/sites/fidelity/corpus.ts'
import { hiddenTextPage } from '../../fixtures/sites/fidelity/hidden-text.ts'
import { Driver } from '../../setup/dialects/driver.ts'
import type { Verbs } from '../../setup/dialects/dialect.ts'
import { OUR_SCRIPT } from './evidence.ts'
import type { Recorder } from './recorder.ts'

export function readPage(recorder: Recorder, page: PageId, seed: number): Promise<void> {
  corpusPage(page, seed).serve(recorder.site)
  return recorder.withVerbs((verbs) => (page === LATE_PAGE ? readLate(recorder, verbs) : readStill(recorder, verbs)))
}

export function readHiddenText(recorder: Recorder, seed: number): Promise<void> {
  hiddenTextPage(seed).serve(recorder.site)
  if (recorder.isAssisted)
    return recorder.decline('read', OUR_SCRIPT, 'its pages are read by a script of ours, which decides what is hidden')
  return recorder.withVerbs((verbs) => readStill(recorder, verbs))
}

async function readStill(recorder: Recorder, verbs: Verbs): Promise<void> {
  await verbs.open(recorder.url)
  for (const [mode, read] of modesOf(verbs)) await recorder.step('read', mode, read)
}

/** Each way of reading gets a page that has only just been opened. Then the page is waited for, and read in each again. */
async function readLate(recorder: Recorder, verbs: Verbs): Promise<void> {
  for (const [mode, read] of modesOf(verbs)) {
    await verbs.open(recorder.url)
    await recorder.step('read', mode, read)
  }
  const page = new Driver(verbs)
  const arrived = await recorder.step('wait', LATE_HEADING, async () => {
    await page.open(recorder.url)
    await page.waitFor(LATE_HEADING)
  })
  if (arrived) for (const [mode, read] of modesOf(verbs)) await recorder.step('read', mode, read)
}

function modesOf(verbs: Verbs): [string, () => Promise<unknown>][] {
  return Object.entries({
    snapshot: () => verbs.read(),
    ...(verbs.readLinks && { 'snapshot-links': async () => verbs.readLinks?.() }),
    ...verbs.otherReads,
    ...(verbs.evaluate && { evaluate: async () => verbs.evaluate?.('document.body.innerText') }),
  })
}
