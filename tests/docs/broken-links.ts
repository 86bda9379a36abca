import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** The links of the manual under `root` that lead to no file, or to no heading in it. */
export function brokenLinks(root) {
  const read = (path) => readFileSync(join(root, path), 'utf8')
  const anchorsIn = (page) =>
    Array.from(read(page).matchAll(/^#+ (.+)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  return ['README.md', ...globSync('docs/**/*.md', { cwd: root })].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page
      const isThere = existsSync(join(root, target)) && (!anchor || anchorsIn(target).includes(anchor))
      return isThere ? [] : `${page}: ${link}`
    }),
  )
}
