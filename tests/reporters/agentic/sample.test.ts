import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { agenticSchema } from '../../../reporters/agentic/schema.ts'
import { ROOT } from '../../support/workspace.ts'

test('the sample is in the published format, and says that it is a sample', () => {
  const document = agenticSchema.parse(JSON.parse(readFileSync(join(ROOT, 'samples/agentic.sample.json'), 'utf8')))
  expect(document).toMatchObject({ sample: true, harness: { complete: true } })
  expect(document.summary.map(({ agent, scripted }) => !scripted && agent)).toEqual([
    'claude-code-cli',
    'codex-cli',
    'chat-loop',
  ])
})
