// Writes docs/abilities.md from the outcomes that "npm run test:full" checks: `npm run generate`.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ABILITIES } from '../../fixtures/tasks/abilities.ts'
import { loadTask } from '../../fixtures/tasks/bank.ts'
import { STACKS } from './expected-outcomes.ts'
import { failureOf, PARTS } from './recorded.ts'

export const ABILITIES_PAGE = join(import.meta.dirname, '../../docs/abilities.md')

if (import.meta.main) writeFileSync(ABILITIES_PAGE, await abilitiesPage())

export async function abilitiesPage() {
  const parts = PARTS.filter(({ failures }) => Object.keys(failures).length > 0)
  // Columns compare only if each has met the same tasks.
  const stacks = STACKS.filter((stack) => parts.every(({ failures }) => stack in failures))
  const tasks = await Promise.all(parts.flatMap(({ ids }) => ids).map(loadTask))
  const played = tasks.filter((task) => task.question(1).playbook)
  const counts = (isAmong) => {
    const own = played.filter(isAmong)
    const solved = stacks.map((stack) => own.filter(({ id }) => !failureOf(stack, id)).length)
    return [tasks.filter(isAmong).length, own.length, ...solved.map((count) => (own.length > 0 ? count : '–'))]
  }
  const head = ['Tasks', 'With a playbook', ...stacks]
  const sets = [...new Set(tasks.map(({ set }) => set))].map((set) => [code(set), ...counts((one) => one.set === set)])
  const abilities = Object.entries(ABILITIES)
    .filter(([name]) => tasks.some((task) => task.abilities.includes(name)))
    .map(([name, meaning]) => [code(name), meaning, ...counts((task) => task.abilities.includes(name))])

  return `<!-- Generated from tests/full by "npm run generate". -->

# What each stack can do

How many playbooks pass through each stack, with its default tools and seed 1. The versions are those in [tasks](tasks.md),
and \`npm run test:full\` checks every outcome. A playbook takes the plain route, with no script and no selector, so a model may find a
way round a failure. Tasks with no playbook are for models only.

The packs have been run on these stacks alone. Most of their outcomes were recorded on Chromium's headless
shell, which starts sooner. Each of their failures was read in its evidence, and the playbook was mended where the stack had shown
another way to the same control.

${table(['Set', ...head], [...sets, [code('everything'), ...counts(() => true)]])}

## By ability

A task counts under each ability that it needs, so a failure may be owed to another of them.

${table(['Ability', 'Meaning', ...head], abilities)}

## Why tasks of the packs fail

The failures in the other sets are listed in [tasks](tasks.md).

${stacks.map((stack) => failuresOf(stack, played)).join('\n\n')}

## Tasks that guessing can pass

These stay out of a run's totals. [Packs](tasks.md#chance) says how the chance is measured.

${chancesOf(tasks)}
`
}

function failuresOf(stack, tasks) {
  const failed = tasks.filter(({ id, pack }) => pack && failureOf(stack, id))
  const rows = Array.from(
    Map.groupBy(failed, ({ id }) => failureOf(stack, id).cause),
    ([cause, own]) => [cause.replaceAll('|', '\\|'), own.map(({ id }) => code(id)).join(', ')],
  )
  return `### ${stack}\n\n${rows.length > 0 ? table(['Cause', 'Tasks'], rows) : 'None fails.'}`
}

function chancesOf(tasks) {
  const guessable = tasks.filter(({ chance }) => chance).sort((one, other) => other.chance - one.chance)
  const rows = Array.from(
    Map.groupBy(guessable, ({ chance }) => `${Math.round(chance * 100)}%`),
    ([chance, own]) => [chance, own.map(({ id }) => code(id)).join(', ')],
  )
  return table(['Chance', 'Tasks'], rows)
}

function code(text) {
  return `\`${text}\``
}

function table(head, rows) {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}
