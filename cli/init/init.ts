import { existsSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { findConfigFile } from '../../setup/config/config-file.ts'
import { withFixtureServer } from '../../setup/config/fixture-server.ts'
import type { Settings } from '../../setup/config/load.ts'
import { loadSettings } from '../../specs/settings.ts'
import { UsageError } from '../../setup/base/usage-error.ts'
import { probeStack } from '../../setup/stacks/probe.ts'
import { selectStacks } from '../../setup/config/stack-selection.ts'
import type { StackDefinition } from '../../setup/stacks/stack.ts'
import { builtInStacks } from '../../setup/stacks/table.ts'
import { dialectSkeleton } from './dialect-skeleton.ts'
import { learnedFile } from './learned-file.ts'
import { starterConfig } from './starter-config.ts'

const CONFIG_NAME = 'wirebench.config.ts'

/** Writes a starter config, and says what to do next. */
export function initConfig(): string {
  const { WIREBENCH_CONFIG, WIREBENCH_MCP_CONFIG: mcpConfig, AGENTIC_STACKS } = process.env
  const path = findConfigFile(WIREBENCH_CONFIG || undefined, process.cwd()) ?? resolve(CONFIG_NAME)
  create(path, starterConfig({ mcpConfig, stacks: AGENTIC_STACKS?.split(',') }))
  return `Wrote ${path}. Add your stack to it, then run "wirebench doctor" and "wirebench agentic".`
}

/** Writes a stack's learned dialect, or else a skeleton from its tools, and says what to do next. */
export async function initDialect(id: string | undefined): Promise<string> {
  const settings = await loadSettings()
  const names = id ? [id] : settings.stacks
  const definition = onlyStack({ ...settings, stacks: names }, id)
  const probe = await withFixtureServer(settings, (server) =>
    probeStack(definition, settings, server, { skipsReach: true }),
  )
  if (!probe.tools_catalog)
    throw new Error(`${probe.id} did not list its tools: ${probe.reason}. Try "wirebench doctor".`)
  const learned = probe.learned_dialect
  if (probe.dialect && !learned) {
    return `${probe.id} already has the dialect ${probe.dialect}, so nothing was written. Check it with "wirebench doctor --stacks ${probe.id}".`
  }

  if (probe.kind === 'cli')
    throw new UsageError(`${probe.id} is a command line, and lists no tools. Write its dialect as in docs/dialects.md.`)

  const name = probe.id.replaceAll(/[^\w.@-]+/g, '-').replace(/^\W+/, '') || 'own'
  const config = settings.configFile ?? resolve(CONFIG_NAME)
  const path = join(dirname(config), `${name}.dialect.ts`)
  create(
    path,
    settings.secrets.redact(learned ? learnedFile(name, learned) : dialectSkeleton(name, probe.tools_catalog)),
  )
  const dialect = `./${basename(path)}`
  if (!settings.configFile) create(config, starterConfig({ mcpConfig: settings.mcpConfig, stacks: names, dialect }))
  return [
    learned
      ? `Wrote ${path}, with what was learned of ${probe.id}.`
      : `Wrote ${path} from the names of ${probe.tools_catalog.length} tools, as nothing could be learned: ${probe.learning?.failure}.`,
    settings.configFile
      ? `Add it to ${relative('', config)}:\n  import dialect from '${dialect}'\n  dialects: [dialect],`
      : `Wrote ${config}, which loads it.`,
    `${learned ? 'It runs as it is. Check any change' : 'Fill in its verbs, and check them'} with "wirebench doctor --stacks ${probe.id}".`,
  ].join('\n')
}

function onlyStack(settings: Settings, id: string | undefined): StackDefinition {
  const builtIn = builtInStacks.map((define) => define(settings).id)
  const own = selectStacks(settings).filter((stack) => id ?? !builtIn.includes(stack.id))
  const [only, ...others] = own
  if (!only)
    throw new UsageError(
      'There is no stack of your own to write a dialect for. Add one to the config file, or give --mcp-config.',
    )
  if (others.length === 0) return only
  throw new UsageError(
    `Name the stack, as in --dialect ${only.id}. Choose from: ${own.map((stack) => stack.id).join(', ')}.`,
  )
}

function create(path: string, text: string): void {
  if (existsSync(path)) throw new UsageError(`${path} exists, and is left as it is. Move it away to start afresh.`)
  writeFileSync(path, text, { flag: 'wx' })
}
