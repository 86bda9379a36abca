import type { Truth } from '../../../fixtures/tasks/task.ts'
import { numbersIn } from './numbers.ts'
import { mentions } from './payload.ts'
import { unicodeForm } from './presentation.ts'

/** Whether some text holds the answer. Null where no page need show it, as when it is computed. */
export function holdsAnswer(texts: string[], { shown, rules }: Truth, isOwnTask: boolean): boolean | null {
  if (shown !== undefined) return mentions(texts, shown)
  const expect = isOwnTask ? rules.find((rule) => rule.kind === 'answer')?.expect : undefined
  if (!expect || 'unavailable' in expect || 'regex' in expect) return null

  // The user's page may spell it otherwise than their file does, and the grader minds neither case nor grouping.
  const lower = texts.map((text) => text.toLowerCase())
  const has = (phrase: string): boolean => mentions(lower, phrase.toLowerCase())
  if ('integer' in expect) return holdsNumber(texts, expect.integer)
  if ('number' in expect) return holdsNumber(texts, expect.number)
  if ('text' in expect) return has(expect.text)
  if ('code' in expect) return has(expect.code)
  if ('contains_any' in expect) return expect.contains_any.some(has)
  return ('list' in expect ? expect.list : expect.contains_all).every(has)
}

function holdsNumber(texts: string[], wanted: number): boolean {
  const readings = (digits: string): number[] => [
    Number(digits.replaceAll(',', '')),
    Number(digits.replaceAll('.', '').replace(',', '.')),
  ]
  const inDigits = texts.some((text) =>
    text.matchAll(/(?<![\p{L}\d])\d+(?:[.,]\d+)*/gu).some(([digits]) => readings(digits).includes(Math.abs(wanted))),
  )
  return (
    inDigits ||
    texts.some((text) => numbersIn(unicodeForm(text)).some(({ value }) => Math.abs(value) === Math.abs(wanted)))
  )
}
