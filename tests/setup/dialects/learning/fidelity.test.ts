import { expect, test } from 'vitest'
import { compile } from '../../../../setup/dialects/learning/compile.ts'
import { readHiddenText } from '../../../../specs/fidelity/read.ts'
import { Recorder } from '../../../../specs/fidelity/recorder.ts'
import { Site } from '../../../../fixtures/site.ts'

test('hidden text is not measured where our own script reads the page', async () => {
  const read = { step: { tool: 'evaluate', args: { script: '{script}' } }, reader: 'script' }
  const dialect = compile({ start: [], address: 'css', looks: { read }, otherReads: {}, moves: {} })
  const site = new Site('hidden', { origin: '', secondOrigin: '' }, () => 0)
  const recorder = new Recorder({ site, dialect, signal: new AbortController().signal })
  await readHiddenText(recorder, 1)
  expect(recorder.file.steps).toMatchObject([
    { name: 'our-script', failure: expect.stringContaining('a script of ours') },
  ])
})
