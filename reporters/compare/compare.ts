import { existsSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { messageOf, UsageError } from '../../setup/base/usage-error.ts'
import { writeAllAtomically } from '../../setup/evidence/atomic-write.ts'
import { earlierBase, type Regrade } from '../history/earlier.ts'
import { investigationNotes } from '../investigation.ts'
import { compareDocument, type CompareInput } from './document.ts'
import { compareCsv, compareMarkdown, compareText } from './render.ts'
import type { CompareDocument } from './schema.ts'
import type { Side } from './side.ts'
import type { PublishedSuite } from '../publisher.ts'

/** Compares an output folder with another, or with an earlier run, and writes compare.json, compare.csv and compare.md to a third. */
export async function compareOutputs(
  suites: PublishedSuite[],
  folders: { base: string; head: string; output: string },
  { regrade, ...options }: Pick<CompareInput, 'pairs' | 'thresholds'> & { regrade?: Regrade },
): Promise<{ verdict: CompareDocument['verdict']; text: string }> {
  const { base, head, output } = folders
  const isFolder = statSync(base, { throwIfNoEntry: false })?.isDirectory() && !existsSync(join(base, 'plan.json'))
  const before = isFolder ? await readSides(suites, base) : undefined
  const sides = await readSides(suites, head)
  const earlier = before ? { sides: before, notes: [] } : await earlierBase(base, { dir: head, sides }, regrade)
  const document = compareDocument({ base: earlier.sides, head: sides, ...options })
  document.notes.push(...earlier.notes)
  const named = resolve(base) === head ? { 'BASE and HEAD': head } : { ...(isFolder && { BASE: base }), HEAD: head }
  for (const [label, folder] of Object.entries(named))
    document.notes.push(...(await investigationNotes(suites, folder)).map((note) => `${label}: ${note}`))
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

export async function readSides(suites: PublishedSuite[], outputDir: string): Promise<Map<string, Side>> {
  if (!existsSync(outputDir)) throw new UsageError(`${outputDir} does not exist. Name an output folder.`)
  const sides = new Map<string, Side>()
  for (const { id, file, publisher } of suites.filter((suite) => existsSync(join(outputDir, suite.file))))
    sides.set(id, (await publisher()).sideOf(outputDir, file))
  if (sides.size === 0)
    throw new UsageError(`${outputDir} holds no results, so there is nothing to compare. Name an output folder.`)
  return sides
}
