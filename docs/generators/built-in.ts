import type { Settings } from '../../setup/config/load.ts'
import type { StackDefinition } from '../../setup/stacks/stack.ts'
import { builtInStacks, builtInVariants, DEFAULT_STACKS, furtherStacks } from '../../setup/stacks/table.ts'
import { allSettings } from '../../specs/settings.ts'
import { docOf } from './doc-comments.ts'
import { tableOf } from './fields.ts'
import { code, referencePage, table } from './markdown.ts'

export function builtInPage(): string {
  const defaults = Object.fromEntries(
    allSettings.map(([key, setting]) => [key, setting.default]),
  ) as unknown as Settings
  const rows = [
    ...builtInStacks.map((define) => rowOf(define(defaults), 'all')),
    ...furtherStacks.map((stack) => rowOf(stack, 'everything')),
    ...builtInVariants.map((define) => rowOf(define(defaults), 'everything', 'variants')),
  ]
  return referencePage('Built-in stacks and agents', 'stacks.md', [
    '## Stacks',
    table(['Id', 'Package', 'First in', 'Also takes', 'Is'], rows),
    '## Agents',
    tableOf(['setup/agents/table.ts', 'agents']),
  ])
}

function rowOf({ id, package: spec, wheel, takes }: StackDefinition, group: string, file = id): string[] {
  const name = id.replaceAll(/-(\w)/g, (_, letter: string) => letter.toUpperCase())
  return [
    code(id),
    code(wheel ? `${wheel.name}==${wheel.version}` : spec),
    DEFAULT_STACKS.includes(id) ? 'the default' : code(group),
    [takes?.login && 'a saved login', takes?.cdp && '`cdp`'].filter(Boolean).join(', '),
    docOf([`setup/stacks/${file}.ts`, name]),
  ]
}
