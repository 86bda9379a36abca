import { packTaskIdsBySet, taskIdsBySet } from '../../fixtures/tasks/bank.ts'
import { type Declaration, docOf, membersOf } from './doc-comments.ts'
import { section } from './fields.ts'
import { code, referencePage, table } from './markdown.ts'

/** The sets in which a task's id does not say enough. */
const DESCRIBED = ['widgets', 'web']

export function taskBankPage(): string {
  const sets = [...taskIdsBySet(), ...packTaskIdsBySet()].flatMap(([set, ids]) => [
    `## ${set}: ${ids.length} tasks`,
    DESCRIBED.includes(set) ? tableOf(set, ids) : ids.map(code).join(', '),
  ])
  const libraries: Declaration = ['fixtures/packs/components/libraries.ts', 'LIBRARIES']
  return referencePage('The task bank', 'tasks.md', [
    ...sets,
    '## Licences and credit',
    '### apps',
    listOf(['fixtures/packs/apps/pack.ts', 'PACKS']),
    '### components',
    docOf(libraries),
    listOf(libraries),
    '### miniwob',
    docOf(['fixtures/packs/miniwob/pack.ts', 'miniwob']),
    section('The parts of a task', ['fixtures/tasks/task.ts', 'TaskDefinition']),
  ])
}

function tableOf(set: string, ids: string[]): string {
  const rows = ids.map((id) => [code(id), docOf([`fixtures/tasks/${set}/${id}.ts`, 'default'])])
  return table(['Task', 'Is'], rows)
}

function listOf(declaration: Declaration): string {
  return membersOf(declaration)
    .map(({ doc }) => `- ${doc}`)
    .join('\n')
}
