// Writes the files that are derived from the code: `npm run generate`. A test fails when they are out of date.
import { join } from 'node:path'
import { z } from 'zod'
import { writeAllAtomically } from '../setup/evidence/atomic-write.ts'
import { builtInPage } from './generators/built-in.ts'
import { configPage, dialectsPage, playbooksPage, taskFilePage } from './generators/fields.ts'
import { envExample, settingsPage } from './generators/settings.ts'
import { pagesWithTables } from './generators/tables.ts'
import { taskBankPage } from './generators/task-bank.ts'
import { PUBLISHED_SCHEMAS } from './published-schemas.ts'

if (import.meta.main) {
  const files = Object.entries(generatedFiles())
  writeAllAtomically(Object.fromEntries(files.map(([path, text]) => [join(import.meta.dirname, '..', path), text])))
}

/** By path from the project's root. */
export function generatedFiles(): Record<string, string> {
  const schemas = Object.entries(PUBLISHED_SCHEMAS).map(([name, schema]) => [
    `docs/schemas/${name}.schema.json`,
    // As "input", an object may have more fields than it lists, and later releases add some.
    `${JSON.stringify(z.toJSONSchema(schema.meta({ title: `${name}.json` }), { io: 'input', reused: 'ref' }), null, 1)}\n`,
  ])
  return {
    'docs/settings.md': settingsPage(),
    'docs/reference/built-in.md': builtInPage(),
    'docs/reference/config.md': configPage(),
    'docs/reference/dialects.md': dialectsPage(),
    'docs/reference/playbooks.md': playbooksPage(),
    'docs/reference/task-bank.md': taskBankPage(),
    'docs/reference/task-file.md': taskFilePage(),
    '.env.example': envExample(),
    ...pagesWithTables(),
    ...Object.fromEntries(schemas),
  }
}
