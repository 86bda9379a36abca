import { globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { commandsTaking } from '../../../setup/config/settings/by-command.ts'
import { RUN_SETTINGS, SUITE_SETTINGS } from '../../../setup/config/settings/by-suite.ts'
import { allSettings } from '../../../setup/config/settings/table.ts'
import { SUITE_IDS } from '../../../setup/evidence/run-folder.ts'
import { ROOT } from '../../support/user-folder.ts'

const flagged = allSettings.filter(([, { flag }]) => flag).map(([key]) => key)
const isOwn = (key) => !RUN_SETTINGS.includes(key)

/** A suite's folder, and all that it imports from setup/ for more than a type. */
function sourceOf(suite) {
  const files = new Set(globSync(join(ROOT, suite === 'bench' ? 'bench' : `specs/${suite}`, '**/*.ts')))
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
    `settings\\.${key}\\b`,
    `\\{[^{}]*\\b${key}\\b[^{}]*\\}(: Settings| = [\\w.#]*settings\\b)`,
    `Pick<Settings, [^>]*'${key}'`,
  ]
  return new RegExp(ways.join('|')).test(source)
}

test.for(SUITE_IDS)('%s lists the settings with a flag that its code reads, and no others', (suite) => {
  const source = sourceOf(suite)
  expect(SUITE_SETTINGS[suite].toSorted()).toEqual(flagged.filter((key) => isOwn(key) && reads(source, key)).toSorted())
})

test('every flag is taken by some command', () => {
  expect(flagged.filter((key) => commandsTaking(key).length === 0)).toEqual([])
})
