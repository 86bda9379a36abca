import { type Declaration, docOf, membersOf } from './doc-comments.ts'
import { code, referencePage, table } from './markdown.ts'

export function configPage(): string {
  return referencePage('The config file', 'stacks.md#in-the-config-file', [
    section('The whole file', ['setup/config/config-schema.ts', 'configSchema']),
    section(
      'A stack',
      ['setup/config/stack-entry.ts', 'stackEntrySchema'],
      ['setup/witnesses/tap/connection.ts', 'presetsShape'],
    ),
    section('What setUp returns', ['setup/stacks/provision.ts', 'provisionSchema']),
    section('An agent', ['setup/config/agent-entry.ts', 'agentEntrySchema']),
    section('Placeholders of an agent', ['setup/agents/command.ts', 'PLACEHOLDERS']),
  ])
}

export function taskFilePage(): string {
  return referencePage('The tasks file', 'own-tasks.md', [
    section('A task', ['setup/config/task-entry.ts', 'taskEntrySchema']),
    section('Expected answers', ['fixtures/tasks/rules.ts', 'expectationSchema']),
    '## Steps',
    tableOf(['setup/config/step-entry.ts', 'KINDS']),
    section('Targets', ['setup/config/step-entry.ts', 'description']),
    section('Requests', ['setup/config/request-entry.ts', 'request']),
    section('Checks', ['setup/config/request-entry.ts', 'responseSchema']),
  ])
}

export function playbooksPage(): string {
  return referencePage('Playbooks', 'own-tasks.md#tasks-in-code', [
    docOf(['fixtures/playbook/page.ts', 'Playbook']),
    section('The page', ['fixtures/playbook/page.ts', 'Page']),
    docOf(['fixtures/playbook/page.ts', 'Target']),
    section('A query', ['fixtures/playbook/node.ts', 'Query']),
    section('A view', ['fixtures/playbook/view.ts', 'View']),
    section('A node', ['fixtures/playbook/node.ts', 'PageNode']),
  ])
}

export function dialectsPage(): string {
  return referencePage('The parts of a dialect', 'dialects.md#write-a-dialect', [
    section('A dialect', ['setup/dialects/dialect.ts', 'Dialect']),
    section('Verbs', ['setup/dialects/dialect.ts', 'Verbs']),
    section('A learned dialect', ['setup/dialects/learning/spec.ts', 'learnedDialectSchema']),
    '## One of its moves',
    tableOf(['setup/dialects/learning/spec.ts', 'bindingSchema']),
    section('Formats', ['setup/dialects/readers/table.ts', 'READERS']),
  ])
}

/** `spread` holds what the declaration spreads into itself. */
export function section(title: string, declaration: Declaration, ...spread: Declaration[]): string {
  return [`## ${title}`, docOf(declaration), tableOf(declaration, ...spread)].join('\n\n')
}

export function tableOf(...declarations: Declaration[]): string {
  const rows = declarations.flatMap(membersOf).map(({ name, doc }) => [code(name), doc])
  return table(['Name', 'Meaning'], rows)
}
