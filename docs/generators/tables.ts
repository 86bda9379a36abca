// A hand-written page holds a generated table between "<!-- generated: name -->" and "<!-- end -->".
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { detectionTables } from './detection.ts'
import { enginesTables } from './engines.ts'
import { fidelityTables } from './fidelity.ts'
import { resultsTables } from './results.ts'
import { gradingTables, methodTables, outputTables } from './rules.ts'

/** By path from the project's root. */
export function pagesWithTables(): Record<string, string> {
  const results = resultsTables()
  const pages = {
    'README.md': results,
    'docs/results.md': results,
    'docs/detection.md': detectionTables(),
    'docs/engines.md': enginesTables(),
    'docs/fidelity.md': fidelityTables(),
    'docs/grading.md': gradingTables(),
    'docs/method.md': methodTables(),
    'docs/output.md': outputTables(),
  }
  return Object.fromEntries(Object.entries(pages).map(([path, tables]) => [path, filled(path, tables)]))
}

function filled(path: string, tables: Record<string, string>): string {
  const page = readFileSync(join(import.meta.dirname, '../..', path), 'utf8')
  return page.replaceAll(/<!-- generated: (\w+) -->.*?<!-- end -->/gs, (_, name: string) => {
    if (!tables[name]) throw new Error(`${path} asks for the table "${name}", and nothing generates it`)
    return `<!-- generated: ${name} -->\n\n${tables[name]}\n\n<!-- end -->`
  })
}
