import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { generatedFiles } from '../../docs/generate.ts'
import { ROOT } from '../support/workspace.ts'

const read = (path) => readFileSync(join(ROOT, path), 'utf8')

test.for(Object.entries(generatedFiles()))('%s is what "npm run generate" writes', ([path, content]) => {
  expect(read(path)).toBe(content)
})

const anchorsIn = (page) =>
  Array.from(read(page).matchAll(/^#+ (.+)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

test('every link in the manual leads to a file, and to a heading in it', () => {
  const broken = globSync(['README.md', 'docs/**/*.md'], { cwd: ROOT }).flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page
      const isThere = existsSync(join(ROOT, target)) && (!anchor || anchorsIn(target).includes(anchor))
      return isThere ? [] : `${page}: ${link}`
    }),
  )
  expect(broken).toEqual([])
})
