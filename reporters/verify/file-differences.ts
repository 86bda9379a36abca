import { existsSync, readFileSync } from 'node:fs'
import { differences, showValue } from '../../setup/evidence/differences.ts'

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
    return differences(JSON.parse(published.toString()), JSON.parse(derived.toString()))
      .filter((difference) => difference.path !== 'generated_at')
      .filter(({ path: where, before }) => !(mayLackFields && before === undefined && !where.endsWith(']')))
      .map(
        ({ path: where, before, after }) =>
          `${where} is ${showValue(before)}, and the evidence gives ${showValue(after)}`,
      )
  } catch {
    return ['It is not valid JSON']
  }
}

function firstDifference(published: string, derived: string): string {
  let index = 0
  while (index < published.length && published[index] === derived[index]) index++
  const around = (text: string): string => showValue(text.slice(Math.max(0, index - 20), index + 30))
  return `Line ${published.slice(0, index).split('\n').length} has ${around(published)}, and the evidence gives ${around(derived)}`
}
