import { existsSync, readFileSync } from 'node:fs'
import { type Difference, differences, showValue } from '../../setup/evidence/differences.ts'
import { parseJson } from '../../setup/base/loose-json.ts'

/**
 * How a published file differs from what the evidence gives: each value of JSON, or else the first place. A file of an
 * earlier version `mayLackFields` that were added since, but never an item of a list.
 */
export function fileDifferences(
  path: string,
  derived: Buffer,
  { mayLackFields }: { mayLackFields: boolean },
): string[] {
  if (!existsSync(path)) return ['It is missing']
  const published = readFileSync(path)
  if (published.equals(derived)) return []
  if (/\.(md|html)$/.test(path)) return [firstDifference(published.toString(), derived.toString())]
  if (!path.endsWith('.json')) return ['Its bytes differ']
  try {
    return valueDifferences(published, derived, mayLackFields).map(
      ({ path: where, before, after }) =>
        `${where} is ${showValue(before)}, and the evidence gives ${showValue(after)}`,
    )
  } catch {
    return ['It is not valid JSON']
  }
}

/** The values of a published JSON file that follow from the evidence by its own rules, and that today's rules give otherwise. */
export function corrections(path: string, { earlier, now }: { earlier: Buffer; now: Buffer }): string[] {
  const published = existsSync(path) ? readFileSync(path) : undefined
  if (!published || parseJson(published.toString()) === undefined) return []
  const edited = new Set(valueDifferences(published, earlier, true).map(({ path: where }) => where))
  return valueDifferences(published, now, true)
    .filter(({ path: where }) => !edited.has(where) && !where.endsWith('.scoring_version'))
    .map(({ path: where, before, after }) => `${where} is ${showValue(before)}, and would be ${showValue(after)}`)
}

function valueDifferences(published: Buffer, derived: Buffer, mayLackFields: boolean): Difference[] {
  return differences(JSON.parse(published.toString()), JSON.parse(derived.toString())).filter(
    ({ path, before }) => path !== 'generated_at' && !(mayLackFields && before === undefined && !path.endsWith(']')),
  )
}

function firstDifference(published: string, derived: string): string {
  let index = 0
  while (index < published.length && published[index] === derived[index]) index++
  const around = (text: string): string => showValue(text.slice(Math.max(0, index - 20), index + 30))
  return `Line ${published.slice(0, index).split('\n').length} has ${around(published)}, and the evidence gives ${around(derived)}`
}
