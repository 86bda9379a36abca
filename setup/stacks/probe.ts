import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { z } from 'zod'
import type { FixtureServer } from '../../fixtures/server.ts'
import { messageOf, UsageError } from '../base/usage-error.ts'
import { sha256 } from '../base/hash.ts'
import { deadlineIn, now, roundMs } from '../base/clock.ts'
import { withScope } from '../process/scope.ts'
import { readConversation } from '../witnesses/tap/conversation.ts'
import { failureOf } from '../witnesses/tap/failure.ts'
import type { Dialect, Session, ToolInfo } from '../dialects/dialect.ts'
import { compile } from '../dialects/learning/compile.ts'
import { isAssisted, learnedDialectSchema, learningSchema } from '../dialects/learning/spec.ts'
import { calibrate, type Lesson } from './calibrate.ts'
import { hashDialect } from '../dialects/hash.ts'
import { matchDialect, type DialectOptions } from '../dialects/table.ts'
import { installStack, type StackOptions } from './install.ts'
import { kindSchema } from './kind.ts'
import { withoutPlaces } from './launch.ts'
import { checkReach, unknownReach } from './reach.ts'
import { isCommandLine, launchSchema } from '../witnesses/tap/connection.ts'
import { withOpenStack } from '../dialects/open.ts'
import { type Reach, REACH_FIX, reachSchema } from '../witnesses/reach.ts'
import type { Stack, StackDefinition } from './stack.ts'
import { storedLesson } from './stored-lesson.ts'
import { surfaceProblem } from './surface-check.ts'
import { withTap } from './tapped.ts'
import { versionSourceSchema } from './version.ts'

export const probeSchema = z.object({
  id: z.string(),
  kind: kindSchema.default('mcp'),
  version: z.string().nullable(),
  version_source: versionSourceSchema.nullable().default(null),
  server_version: z.string().nullable().default(null).describe('What the server says of itself, in serverInfo'),
  skipped: z.boolean(),
  reason: z.string().nullable(),
  configured: z.boolean().describe('The user set it up or named it, so a run that skips it is not valid'),
  transport: z.enum(['stdio', 'http']).nullable(),
  launch: launchSchema.nullable().describe('Redacted. A name in braces stands for what differs by cell or by machine'),
  dialect: z.string().nullable(),
  dialect_source: z.string().nullable().describe('The code of a dialect from the config, or "built in" or "learned"'),
  dialect_code_sha256: z
    .string()
    .nullable()
    .default(null)
    .describe("Of the dialect's verbs, with the parsers and the driver that they use"),
  dialect_origin: z.enum(['built-in', 'user', 'learned']).nullable().default(null),
  learned_dialect: learnedDialectSchema.nullable().default(null),
  dialect_assisted: z.boolean().default(false).describe('Its pages are read by a script of ours'),
  learning: learningSchema.nullable().default(null).describe('How learning its dialect went, if that was tried'),
  protocol_revision: z.string().nullable().default(null).describe('The revision of MCP that it speaks with wirebench'),
  handshake_ms: z.number().nullable(),
  ...reachSchema.shape,
  tools_catalog: z.array(z.record(z.string(), z.unknown())).nullable(),
  server_instructions: z.string().nullable(),
})

export type Probe = z.infer<typeof probeSchema>

type ProbeOptions = StackOptions & DialectOptions & { dialectChoice?: string; dialectsFrom?: string }

interface Probing {
  /** The same stack in the run that is being resumed, whose dialect stands. Null if that run stored no probe of it. */
  earlier?: Probe | null
  /** The site serves only to learn a dialect. */
  skipsReach?: boolean
}

type Answers = Omit<Probe, 'id' | 'kind' | 'configured' | 'skipped' | 'reason'>

const NO_ANSWERS: Answers = {
  version: null,
  version_source: null,
  server_version: null,
  transport: null,
  launch: null,
  dialect: null,
  dialect_source: null,
  dialect_code_sha256: null,
  dialect_origin: null,
  learned_dialect: null,
  dialect_assisted: false,
  learning: null,
  protocol_revision: null,
  handshake_ms: null,
  ...unknownReach('it was skipped'),
  tools_catalog: null,
  server_instructions: null,
}

/**
 * Installs a stack, asks it for its tools and, given the fixture site, has it open a page there and learns its
 * dialect if none fits. One that cannot answer is skipped, with the reason.
 */
export async function probeStack(
  definition: StackDefinition,
  settings: ProbeOptions,
  site?: FixtureServer,
  probing: Probing = {},
): Promise<Probe> {
  const known = { id: definition.id, kind: definition.kind ?? 'mcp', configured: definition.configured ?? false }
  try {
    return { ...known, skipped: false, reason: null, ...(await examine(definition, settings, site, probing)) }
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

/** Why a stack cannot be driven without a model, with what was tried. */
export function whyNoDialect({ learning }: Pick<Probe, 'learning'>): string {
  return `no dialect matches its tools${learning?.failure ? `, and none could be learned: ${learning.failure}` : ''}`
}

/** For suites that are all on the fixture site, where such a stack would only collect failures. */
export function skipUnreached(stack: Probe): Probe {
  return stack.reaches_site === false
    ? { ...stack, skipped: true, reason: `${stack.reach_detail}. ${REACH_FIX}` }
    : stack
}

async function examine(
  definition: StackDefinition,
  settings: ProbeOptions,
  site: FixtureServer | undefined,
  { earlier, skipsReach }: Probing,
): Promise<Answers> {
  const stack = await installStack(definition, settings)
  const written = (tools: ToolInfo[]): Dialect | undefined =>
    settings.dialectChoice === 'learned' ? undefined : matchDialect(tools, settings)
  const reach = (dialect: Dialect | undefined, session: Session): Promise<Reach> | Reach =>
    site && !skipsReach
      ? checkReach({ session, dialect, visit: definition.visit?.bind(definition) }, site)
      : unknownReach('it was not checked')
  const answers = await ask(stack, settings, written, (dialect, session) =>
    dialect ? reach(dialect, session) : unknownReach('it was not checked'),
  )
  // A dialect is learned from a list of tools, which a command line does not have.
  if (answers.dialect || !site || definition.kind === 'cli') return answers

  const lesson = (): Lesson | Promise<Lesson> => {
    if (earlier !== undefined) return { dialect: earlier?.learned_dialect ?? null, learning: earlier?.learning ?? null }
    if (settings.dialectsFrom === undefined) return calibrate(stack, site, settings)
    return storedLesson(settings.dialectsFrom, stack.id, answers.tools_catalog?.map(({ name }) => name) ?? [])
  }
  const { dialect: data, learning } = await lesson()
  const learned = data ? compile(data) : undefined
  return {
    ...(await ask(stack, settings, () => learned, reach)),
    learned_dialect: data,
    dialect_assisted: data !== null && isAssisted(data),
    learning,
  }
}

async function ask(
  stack: Stack,
  settings: ProbeOptions,
  choose: (tools: ToolInfo[]) => Dialect | undefined,
  reach: (dialect: Dialect | undefined, session: Session) => Promise<Reach> | Reach,
): Promise<Answers> {
  return withScope((scope) =>
    withTap(stack, scope, async (tap, launch) => {
      const startedAt = now()
      const heard = (): ReturnType<typeof readConversation> => readConversation(tap.frames(startedAt))
      const deadline = deadlineIn(settings.probeTimeout)
      try {
        return await withOpenStack(
          { connection: tap.connection, scope, signal: deadline },
          async ({ client, session }) => {
            // A command line has not been started yet, so nothing says that it can be.
            if (isCommandLine(tap.connection)) await client.call(tap.connection.name, { args: ['--help'] })
            const { tools, instructions, server } = client
            const { connectedAt, events } = heard()
            const problem = surfaceProblem(
              launch,
              tools.map(({ name }) => name),
              events,
            )
            if (problem) throw new UsageError(`The stack "${stack.id}" ${problem}.`)
            if (tools.length === 0) throw new Error('the server lists no tools')
            const dialect = choose(tools)
            return {
              ...NO_ANSWERS,
              version: stack.version ?? server?.version ?? null,
              version_source: stack.versionSource ?? (server?.version ? 'server' : null),
              server_version: server?.version ?? null,
              transport: 'url' in tap.connection ? 'http' : 'stdio',
              launch,
              dialect: dialect?.id ?? null,
              dialect_source: dialect ? sourceOf(dialect, settings) : null,
              dialect_code_sha256: dialect ? hashDialect(dialect, settings) : null,
              dialect_origin: dialect ? originOf(dialect, settings) : null,
              dialect_assisted: dialect?.isAssisted ?? false,
              protocol_revision: client.revision,
              handshake_ms: connectedAt === null ? null : roundMs(connectedAt),
              ...(await reach(dialect, session)),
              tools_catalog: tools,
              server_instructions: instructions,
            }
          },
        )
      } catch (error) {
        if (error instanceof UsageError) throw error
        const late = `the server did not list its tools within ${settings.probeTimeout} s (WIREBENCH_PROBE_TIMEOUT)`
        const reason =
          failureOf(heard())?.detail ??
          (deadline.aborted ? late : settings.secrets.redact(messageOf(error)).slice(0, 400))
        throw new Error(reason, { cause: error })
      }
    }),
  )
}

function originOf(dialect: Dialect, { config }: DialectOptions): Probe['dialect_origin'] {
  if ('learned' in dialect) return 'learned'
  return config.dialects?.includes(dialect) ? 'user' : 'built-in'
}

/** The dialect's own file. The config file is never stored whole, as its hooks may hold anything. */
function sourceOf(dialect: Dialect, { config, configFile }: DialectOptions): string {
  const own = config.dialects?.find((entry) => entry === dialect)
  if (!own) return 'learned' in dialect ? 'learned' : 'built in'
  const hasOwnFile = own.file && existsSync(own.file) && realpathSync(own.file) !== realpathSync(configFile ?? '.')
  return (hasOwnFile ? readFileSync(own.file ?? '', 'utf8') : own.verbs.toString()).replaceAll('\r\n', '\n')
}
