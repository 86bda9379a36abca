import type { Expectation } from '../../fixtures/tasks/rules.ts'
import type { Task } from '../../fixtures/tasks/task.ts'
import { listed, UsageError } from '../../setup/base/usage-error.ts'
import { OWN_SET } from '../../setup/config/own-tasks.ts'

/** Grades each of the user's expectations against its own value. One that fails would count every right answer as wrong. */
export async function refuseUnpassable(tasks: Task[], seed: number): Promise<void> {
  const own = tasks.filter(({ set }) => set === OWN_SET)
  if (own.length === 0) return
  const [{ matchAnswer }, { readReply }] = await Promise.all([
    import('./scoring/answer.ts'),
    import('./scoring/reply.ts'),
  ])
  const canPass = (expect: Expectation): boolean =>
    answersTo(expect)?.some((answer) => matchAnswer(expect, readReply(`ANSWER: ${answer}`)).held) ?? true
  const problems = own.flatMap((task) =>
    task
      .world(seed, 1)
      .rules.flatMap((rule) =>
        rule.kind === 'answer' && !canPass(rule.expect) ? `${task.id}: ${JSON.stringify(rule.expect)}` : [],
      ),
  )
  if (problems.length > 0) {
    throw new UsageError(
      `These tasks can never pass, as the very value that they expect is graded as wrong. Correct it, or expect a regex:\n${listed(problems)}`,
    )
  }
}

/** The ways to write the expected value, if there is one. */
function answersTo(expect: Expectation): string[] | undefined {
  if ('regex' in expect || 'unavailable' in expect) return undefined
  if ('contains_any' in expect) return expect.contains_any.map((part) => `${part} x`)
  if ('contains_all' in expect) return [`x ${expect.contains_all.join(' ')} x`]
  const value = Object.values(expect).flat().join(', ')
  return [value.replaceAll(/\s+/g, ' '), `"${value}"`, `\n${value}`]
}
