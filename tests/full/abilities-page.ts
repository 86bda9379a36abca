// Writes docs/abilities.md and docs/failures.md from the outcomes that "npm run test:full" checks: `npm run generate`.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { code, table } from '../../docs/generators/markdown.ts'
import { ABILITIES } from '../../fixtures/tasks/abilities.ts'
import { loadTask } from '../../fixtures/tasks/bank.ts'
import { LEARNED_FAILURES, STACKS } from './expected-outcomes.ts'
import { OTHER_FORMS } from './other-forms.ts'
import { failureOf, PARTS } from './recorded.ts'

const MARK = '<!-- Generated from tests/full by "npm run generate". -->'
const GROUPS = {
  'MCP servers with a built-in dialect': STACKS,
  'The same tools in other forms': Object.keys(OTHER_FORMS),
  'MCP servers with a learned dialect': Object.keys(LEARNED_FAILURES),
}
const EVERY_STACK = Object.values(GROUPS).flat()

if (import.meta.main)
  for (const [path, text] of Object.entries(await outcomePages()))
    writeFileSync(join(import.meta.dirname, '../..', path), text)

/** By path from the project's root. */
export async function outcomePages() {
  // Columns compare only if each has met the same tasks.
  const parts = PARTS.filter(({ failures }) => EVERY_STACK.every((stack) => stack in failures))
  const tasks = await Promise.all(parts.flatMap(({ ids }) => ids).map(loadTask))
  const played = tasks.filter((task) => task.question(1).playbook)
  return { 'docs/abilities.md': abilitiesPage(tasks, played), 'docs/failures.md': failuresPage(played) }
}

function abilitiesPage(tasks, played) {
  const needing = (name, among) => among.filter(({ abilities }) => abilities.includes(name))
  const names = Object.keys(ABILITIES).filter((name) => needing(name, tasks).length > 0)
  const groups = Object.entries(GROUPS).map(([title, stacks]) => {
    const row = (label, own) => [label, String(own.length), ...stacks.map((stack) => solvedBy(stack, own))]
    const rows = names
      .filter((name) => needing(name, played).length > 0)
      .map((name) => row(code(name), needing(name, played)))
    return `## ${title}\n\n${table(['Ability', 'Playbooks', ...stacks], [row('**All**', played), ...rows])}`
  })
  const meanings = names.map((name) => [code(name), ABILITIES[name], String(needing(name, tasks).length)])
  return `${MARK}

# What each stack can do

Each figure is the number of playbooks that pass through a stack, in [the published run](results.md). A figure in brackets counts
further tasks that were lost through wirebench's own limits, and so says nothing of the stack. [Failures](failures.md) gives each cause.

A task counts under each [ability](#the-abilities) that it needs, so its failure may be owed to another of them. A playbook takes the plain
route, so a model may find a way round a failure. Of the ${tasks.length} tasks, ${tasks.length - played.length} have no playbook and are for models only.

${groups.join('\n\n')}

## The abilities

${table(['Ability', 'Meaning', 'Tasks'], meanings)}

## Tasks that guessing can pass

These count here, but stay out of a run's totals and of the leaderboard. [Tasks](tasks.md#chance) says how the chance is measured.

${chancesOf(tasks)}
`
}

function failuresPage(played) {
  return `${MARK}

# Why each task fails

These are the playbooks that fail in [the published run](results.md), and \`npm run test:full\` checks each outcome. The causes are
model-labelled from the evidence. Where the fault may be in wirebench's dialect, selector or script, it is called wirebench's.

${EVERY_STACK.map((stack) => failuresOf(stack, played)).join('\n\n')}
`
}

function isOurs(failure) {
  return failure.owner === 'wirebench'
}

function solvedBy(stack, tasks) {
  const failures = tasks.flatMap(({ id }) => failureOf(stack, id) ?? [])
  const ours = failures.filter(isOurs).length
  return `${tasks.length - failures.length}${ours > 0 ? ` (${ours})` : ''}`
}

function failuresOf(stack, tasks) {
  const failed = tasks.flatMap(({ id }) => (failureOf(stack, id) ? { id, ...failureOf(stack, id) } : []))
  const rows = [...Map.groupBy(failed, ({ cause, owner }) => `${cause} ${isOurs({ owner })}`).values()]
    .sort((one, other) => isOurs(one[0]) - isOurs(other[0]) || other.length - one.length)
    .map((own) => [isOurs(own[0]) ? 'wirebench' : 'The stack', own[0].cause, own.map(({ id }) => code(id)).join(', ')])
  return `## ${stack}\n\n${rows.length > 0 ? table(['Whose', 'Cause', 'Tasks'], rows) : 'None fails.'}`
}

function chancesOf(tasks) {
  const guessable = tasks.filter(({ chance }) => chance).sort((one, other) => other.chance - one.chance)
  const rows = Array.from(
    Map.groupBy(guessable, ({ chance }) => `${Math.round(chance * 100)}%`),
    ([chance, own]) => [chance, own.map(({ id }) => code(id)).join(', ')],
  )
  return table(['Chance', 'Tasks'], rows)
}
