import { ASSUMED_LOG_VARIANCE, ASSUMED_NOISE } from '../../reporters/agentic/resolution.ts'
import { detectableDifference, detectableRatio } from '../../reporters/statistics/detectable.ts'
import { count, mebibytes } from '../../reporters/terminal.ts'
import { LIMITS } from '../../setup/base/limits.ts'
import { SUITES } from '../../specs/suites.ts'
import { PUBLISHED_SCHEMAS } from '../published-schemas.ts'
import { type Declaration, membersOf } from './doc-comments.ts'
import { code, table } from './markdown.ts'

export function methodTables(): Record<string, string> {
  const sizes = [6, 20, 35, 70, 260]
  const hundredths = (share: number | null): string => count(share && share * 100)
  return {
    detectable: table(
      ['Families of tasks', ...sizes.map(String)],
      [
        ['Correctness', ...sizes.map((size) => `${hundredths(detectableDifference(size, ASSUMED_NOISE, 1))} points`)],
        ['Tokens', ...sizes.map((size) => `${hundredths(detectableRatio(size, ASSUMED_LOG_VARIANCE, 1))}%`)],
      ],
    ),
  }
}

export function gradingTables(): Record<string, string> {
  return { outcomes: meanings(['Outcome', 'When'], ['reporters/story.ts', 'outcomeSchema']) }
}

export function outputTables(): Record<string, string> {
  const link = (name: string): string => `[${name}](schemas/${name}.schema.json)`
  const ofSuites = new Map(SUITES.map(({ id, file }) => [file.replace(/\.json$/, ''), id]))
  const others = Object.keys(PUBLISHED_SCHEMAS).filter((name) => !ofSuites.has(name))
  const limits = new Map(Object.entries(LIMITS))
  return {
    files: table(
      ['Suite', 'File', 'Schema'],
      [
        ...Array.from(ofSuites, ([name, id]) => [code(id), code(`${name}.json`), link(name)]),
        ['', 'The other files', others.map(link).join(', ')],
      ],
    ),
    gates: meanings(['Gate', 'Passes when'], ['reporters/report/schema.ts', 'gateIdSchema']),
    limits: table(
      ['What', 'At most'],
      membersOf(['setup/base/limits.ts', 'LIMITS']).map(({ name, doc }) => [
        doc,
        (name.endsWith('Bytes') ? mebibytes : count)(limits.get(name)),
      ]),
    ),
  }
}

/** Each name in a list, with its doc comment. */
export function meanings(head: string[], list: Declaration): string {
  return table(
    head,
    membersOf(list).map(({ name, doc }) => [code(name), doc]),
  )
}
