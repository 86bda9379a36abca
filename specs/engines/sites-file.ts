import { dirname, resolve } from 'node:path'
import { LISTED_SITES } from '../../fixtures/sites/engines/listed-sites.ts'
import { readInputFile } from '../../setup/base/input-file.ts'
import type { Settings } from '../../setup/config/load.ts'
import { UsageError } from '../../setup/base/usage-error.ts'

/** `name` is a URL, a path on the fixture site, or the name of a captured page, which then has its `html`. */
export interface ListedSite {
  name: string
  html?: string
}

export function listedSites({ sitesFile, cwd, secrets }: Settings): ListedSite[] {
  if (!sitesFile) return LISTED_SITES.map((name) => ({ name }))
  const path = resolve(cwd, sitesFile)
  const sites = new Map<string, ListedSite>()
  for (const [index, line] of readInputFile(path, 'WIREBENCH_SITES_FILE (--sites-file)').split('\n').entries()) {
    const name = line
      .replace(/(^|\s)#.*/, '')
      .trim()
      .replace(/^"(.*)"$/, '$1')
    const where = `${path}:${index + 1}`
    if (name === '') continue
    if (/^https?:\/\/\S+$/i.test(name) && URL.canParse(name)) {
      secrets.addLikely({ url: name })
      sites.set(name, { name })
    } else if (/^[^:]+\.html$/.test(name))
      sites.set(name, { name, html: readInputFile(resolve(dirname(path), name), where) })
    else
      throw new UsageError(
        `${where}: "${name}" is not a URL. Give one on each line, starting with http:// or https://.`,
      )
  }
  if (sites.size === 0) throw new UsageError(`${path} lists no URL. Give one on each line.`)
  return [...sites.values()]
}
