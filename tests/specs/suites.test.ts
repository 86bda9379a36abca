import { globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { commandsTaking, RUN_SETTINGS } from '../../cli/command-settings.ts'
import { SHARED_SETTINGS } from '../../setup/config/settings/table.ts'
import { SUITES } from '../../specs/suites.ts'
import { allSettings } from '../../specs/settings.ts'
import { ROOT } from '../support/user-folder.ts'

const flagged = allSettings.filter(([, { flag }]) => flag).map(([key]) => key)
const shared = Object.values(SHARED_SETTINGS)
  .flatMap(Object.keys)
  .filter((key) => flagged.includes(key) && !RUN_SETTINGS.includes(key))

/** A suite's folder, and all that it imports from setup/ for more than a type. */
function sourceOf({ tests }) {
  const files = new Set(globSync(join(ROOT, dirname(tests), '**/*.ts')))
  const texts = []
  for (const file of files) {
    const text = readFileSync(file, 'utf8')
    texts.push(text)
    for (const [, path] of text
      .replaceAll(/^import type [^']+'.+/gm, '')
      .matchAll(/(?:from |import\()'(\..+?\.ts)'/g)) {
      const imported = join(dirname(file), path)
      if (imported.startsWith(join(ROOT, 'setup'))) files.add(imported)
    }
  }
  return texts.join('\n')
}

function reads(source, key) {
  const ways = [
    `(settings|options)\\.${key}\\b`,
    `\\{[^{}]*\\b${key}\\b[^{}]*\\}(: \\w*(Settings|Options|Limits)| = [\\w.#]*(settings|options)\\b)`,
    `Pick<Settings, [^>]*'${key}'`,
  ]
  return new RegExp(ways.join('|')).test(source)
}

test.for(SUITES)('$id lists the shared settings with a flag that its code reads, and no others', (suite) => {
  const source = sourceOf(suite)
  expect(suite.reads.toSorted()).toEqual(shared.filter((key) => reads(source, key)).toSorted())
})

test('every flag is taken by some command', () => {
  expect(flagged.filter((key) => commandsTaking(key).length === 0)).toEqual([])
})
