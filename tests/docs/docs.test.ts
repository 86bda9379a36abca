import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { generatedFiles } from '../../docs/generate.ts'
import { ROOT } from '../support/workspace.ts'
import { brokenLinks } from './broken-links.ts'

const read = (path) => readFileSync(join(ROOT, path), 'utf8')

test.for(Object.entries(generatedFiles()))('%s is what "npm run generate" writes', ([path, content]) => {
  expect(read(path)).toBe(content)
})

test('every link in the manual leads to a file, and to a heading in it', () => {
  expect(brokenLinks(ROOT)).toEqual([])
})
