import { join } from 'node:path'
import { messageOf, UsageError } from '../../setup/base/usage-error.ts'
import { writeAllAtomically } from '../../setup/evidence/atomic-write.ts'
import { investigationNotes } from '../investigation.ts'
import { compareDocument, type CompareInput } from './document.ts'
import { compareCsv, compareMarkdown, compareText } from './render.ts'
import type { CompareDocument } from './schema.ts'
import { readSides } from './side.ts'

/** Compares two output folders, and writes compare.json, compare.csv and compare.md to a third. */
export async function compareOutputs(
  folders: { base: string; head: string; output: string },
  options: Pick<CompareInput, 'pairs' | 'thresholds'>,
): Promise<{ verdict: CompareDocument['verdict']; text: string }> {
  const { base, head, output } = folders
  const document = compareDocument({ base: await readSides(base), head: await readSides(head), ...options })
  for (const [label, folder] of Object.entries(base === head ? { 'BASE and HEAD': base } : { BASE: base, HEAD: head }))
    document.notes.push(...(await investigationNotes(folder)).map((note) => `${label}: ${note}`))
  try {
    writeAllAtomically({
      [join(output, 'compare.json')]: `${JSON.stringify(document, null, 1)}\n`,
      [join(output, 'compare.csv')]: compareCsv(document),
      [join(output, 'compare.md')]: compareMarkdown(document),
    })
  } catch (error) {
    throw new UsageError(`Could not write to ${output}: ${messageOf(error)}. Name another folder with --output.`)
  }
  return { verdict: document.verdict, text: `${compareText(document)}\nWrote ${join(output, 'compare.{json,csv,md}')}` }
}
