import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { z } from 'zod'
import type { FixtureServer } from '../../fixtures/server.ts'
import { messageOf, UsageError } from '../base/usage-error.ts'
import { sha256 } from '../base/hash.ts'
import { deadlineIn, now, roundMs } from '../base/clock.ts'
import { withScope } from '../process/scope.ts'
import { readConversation } from '../witnesses/tap/conversation.ts'
import { failureOf } from '../witnesses/tap/failure.ts'
import type { Dialect } from '../dialects/dialect.ts'
import { hashDialect } from '../dialects/hash.ts'
import { matchDialect, type DialectOptions } from '../dialects/table.ts'
import { installStack, type StackOptions } from './install.ts'
import { withoutPlaces } from './launch.ts'
import { checkReach, unknownReach } from './reach.ts'
import { launchSchema } from '../witnesses/tap/connection.ts'
import { withOpenStack } from '../dialects/open.ts'
import { REACH_FIX, reachSchema } from '../witnesses/reach.ts'
import type { StackDefinition } from './stack.ts'
import { withTap } from './tapped.ts'
import { versionSourceSchema } from './version.ts'

export const probeSchema = z.object({
  id: z.string(),
  version: z.string().nullable(),
  version_source: versionSourceSchema.nullable().default(null),
  server_version: z.string().nullable().default(null).describe('What the server says of itself, in serverInfo'),
  skipped: z.boolean(),
  reason: z.string().nullable(),
  configured: z.boolean().describe('The user set it up or named it, so a run that skips it is not valid'),
  transport: z.enum(['stdio', 'http']).nullable(),
  launch: launchSchema.nullable().describe('Redacted. A name in braces stands for what differs by cell or by machine'),
  dialect: z.string().nullable(),
  dialect_source: z.string().nullable().describe('The code of a dialect from the config, or "built in"'),
  dialect_code_sha256: z
    .string()
    .nullable()
    .default(null)
    .describe("Of the dialect's verbs, with the parsers and the driver that they use"),
  handshake_ms: z.number().nullable(),
  ...reachSchema.shape,
  tools_catalog: z.array(z.record(z.string(), z.unknown())).nullable(),
  server_instructions: z.string().nullable(),
})

export type Probe = z.infer<typeof probeSchema>

type ProbeOptions = StackOptions & DialectOptions

type Answers = Omit<Probe, 'id' | 'configured' | 'skipped' | 'reason'>

const NO_ANSWERS: Answers = {
  version: null,
  version_source: null,
  server_version: null,
  transport: null,
  launch: null,
  dialect: null,
  dialect_source: null,
  dialect_code_sha256: null,
  handshake_ms: null,
  ...unknownReach('it was skipped'),
  tools_catalog: null,
  server_instructions: null,
}

/**
 * Installs a stack, asks it for its tools and, given the fixture site, has it open a page there. One that cannot answer
 * is skipped, with the reason.
 */
export async function probeStack(
  definition: StackDefinition,
  settings: ProbeOptions,
  site?: FixtureServer,
): Promise<Probe> {
  const known = { id: definition.id, configured: definition.configured ?? false }
  try {
    return { ...known, skipped: false, reason: null, ...(await ask(definition, settings, site)) }
  } catch (error) {
    if (error instanceof UsageError) throw error
    return { ...known, skipped: true, reason: settings.secrets.redact(messageOf(error)), ...NO_ANSWERS }
  }
}

/** What must stay the same about a stack for a run to be resumed or merged. */
export function stackIdentity(probe: Probe): Record<string, unknown> {
  const { id, version, launch, dialect, dialect_source, tools_catalog, server_instructions } = probe
  return {
    id,
    // Stored runs hold the server's claim here for a command, and must still resume. `pins` has the package's version.
    version: probe.version_source === 'command' ? probe.server_version : version,
    launch: launch && withoutPlaces(launch),
    dialect,
    dialect_sha256: dialect_source && sha256(dialect_source),
    surface_sha256: sha256(JSON.stringify([tools_catalog, server_instructions])),
  }
}

/** For suites that are all on the fixture site, where such a stack would only collect failures. */
export function skipUnreached(stack: Probe): Probe {
  return stack.reaches_site === false
    ? { ...stack, skipped: true, reason: `${stack.reach_detail}. ${REACH_FIX}` }
    : stack
}

async function ask(
  definition: StackDefinition,
  settings: ProbeOptions,
  site: FixtureServer | undefined,
): Promise<Answers> {
  const stack = await installStack(definition, settings)
  return withScope((scope) =>
    withTap(stack, scope, async (tap, launch) => {
      const startedAt = now()
      const heard = (): ReturnType<typeof readConversation> => readConversation(tap.frames(startedAt))
      const deadline = deadlineIn(settings.probeTimeout)
      try {
        return await withOpenStack(
          { connection: tap.connection, scope, signal: deadline },
          async ({ client, session }) => {
            const { tools, instructions, server } = client
            if (tools.length === 0) throw new Error('the server lists no tools')
            const { connectedAt } = heard()
            const dialect = matchDialect(tools, settings)
            const visitor = { session, dialect, visit: definition.visit?.bind(definition) }
            return {
              version: stack.version ?? server?.version ?? null,
              version_source: stack.versionSource ?? (server?.version ? 'server' : null),
              server_version: server?.version ?? null,
              transport: 'url' in tap.connection ? 'http' : 'stdio',
              launch,
              dialect: dialect?.id ?? null,
              dialect_source: dialect ? sourceOf(dialect, settings) : null,
              dialect_code_sha256: dialect ? await hashDialect(dialect, settings) : null,
              handshake_ms: connectedAt === null ? null : roundMs(connectedAt),
              ...(site ? await checkReach(visitor, site) : unknownReach('it was not checked')),
              tools_catalog: tools,
              server_instructions: instructions,
            }
          },
        )
      } catch (error) {
        const late = `the server did not list its tools within ${settings.probeTimeout} s (WIREBENCH_PROBE_TIMEOUT)`
        const reason =
          failureOf(heard())?.detail ??
          (deadline.aborted ? late : settings.secrets.redact(messageOf(error)).slice(0, 400))
        throw new Error(reason, { cause: error })
      }
    }),
  )
}

/** The dialect's own file. The config file is never stored whole, as its hooks may hold anything. */
function sourceOf(dialect: Dialect, { config, configFile }: DialectOptions): string {
  const own = config.dialects?.find((entry) => entry === dialect)
  if (!own) return 'built in'
  const hasOwnFile = own.file && existsSync(own.file) && realpathSync(own.file) !== realpathSync(configFile ?? '.')
  return (hasOwnFile ? readFileSync(own.file ?? '', 'utf8') : own.verbs.toString()).replaceAll('\r\n', '\n')
}
