import { z } from 'zod'
import { differences } from '../../setup/evidence/differences.ts'
import type { RunHeader } from '../run-header.ts'
import type { Match } from './matching.ts'
import type { CompareDocument } from './schema.ts'

const stacksSchema = z.array(z.looseObject({ id: z.string() })).catch([])

/** What differs between two runs. Stacks that `--pair` matched are set against each other, and not listed as gone and new. */
export function setupDifferences(
  { suite, base, head }: { suite: string; base: RunHeader; head: RunHeader },
  matches: Match[],
): CompareDocument['setup_differences'] {
  const renamed = matches.flatMap(({ suite: own, base: { kind, names }, head: other }) =>
    own === suite && kind === 'stack' && names[0] !== other.names[0] ? [[names[0], other.names[0]]] : [],
  )
  const pairs = new Map(renamed.map((pair) => [`${pair[0]} → ${pair[1]}`, pair]))
  const paired = new Set(renamed.flat())

  const setupOf = ({ run_config, versions, machine, wirebench }: RunHeader, side: 0 | 1): object => {
    const stacks = stacksSchema.parse(run_config.stacks)
    const entryOf = (wanted: string | undefined): object => ({
      ...stacks.find(({ id }) => id === wanted),
      id: undefined,
    })
    return {
      ...Object.fromEntries([...pairs].map(([title, pair]) => [`[${title}]`, entryOf(pair[side])])),
      versions: Object.fromEntries(Object.entries(versions).filter(([id]) => !paired.has(id))),
      // What differs in the pins is told task by task, and in the versions.
      config: {
        ...run_config,
        pins: undefined,
        ...(paired.size > 0 && { stacks: stacks.filter(({ id }) => !paired.has(id)) }),
      },
      machine,
      wirebench,
    }
  }
  return differences(setupOf(base, 0), setupOf(head, 1)).map(({ path, before, after }) => ({
    suite,
    path,
    base: before,
    head: after,
  }))
}
