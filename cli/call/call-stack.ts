import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { deadlineIn } from '../../setup/base/clock.ts'
import { isJson, type Json, parseJson } from '../../setup/base/loose-json.ts'
import { messageOf, unknownChoice, UsageError } from '../../setup/base/usage-error.ts'
import { withFixtureServer } from '../../setup/config/fixture-server.ts'
import type { Settings } from '../../setup/config/load.ts'
import { selectStacks } from '../../setup/config/stack-selection.ts'
import type { McpClient, McpReply } from '../../setup/dialects/client.ts'
import type { Dialect } from '../../setup/dialects/dialect.ts'
import { withOpenStack } from '../../setup/dialects/open.ts'
import { sessionOf } from '../../setup/dialects/session.ts'
import { dialectOf } from '../../setup/dialects/table.ts'
import { withScope } from '../../setup/process/scope.ts'
import { installStack } from '../../setup/stacks/install.ts'
import { probeStack } from '../../setup/stacks/probe.ts'
import type { StackDefinition } from '../../setup/stacks/stack.ts'
import { withTap } from '../../setup/stacks/tapped.ts'
import { readConversation } from '../../setup/witnesses/tap/conversation.ts'
import { failureOf } from '../../setup/witnesses/tap/failure.ts'
import { describeNode, describeReply, describeTool } from './describe.ts'

interface Request {
  stack: string
  tool?: string
  json?: string
  url?: string
}

type Print = (text: string) => void

/** Lists a stack's tools, or calls one. False if the tool says that it failed. */
export async function callStack(
  { stack, tool, json, url }: Request,
  settings: Settings,
  print: Print,
): Promise<boolean> {
  if (url && !tool) throw new UsageError('--url does nothing without a tool to call. Name one, or leave --url out.')
  if (url && !URL.canParse(url))
    throw new UsageError(`--url is "${url}". Give a whole address, as in http://localhost:3000.`)
  const [definition, ...more] = selectStacks({ ...settings, stacks: [stack] })
  if (!definition || more.length > 0) throw new UsageError(`"${stack}" is several stacks. Name one of them.`)

  const isCli = definition.kind === 'cli'
  const args = isCli ? { args: [tool ?? '--help', ...wordsIn(json)] } : objectIn(json)

  const tools = await withClient(definition, settings, async (client) => client.tools)
  const called = isCli ? (tools[0]?.name ?? '') : tool
  if (!called || !tool) {
    const help = called && (await withClient(definition, settings, (client) => client.call(called, args)))
    print(help ? help.texts.join('') : tools.map(describeTool).join('\n'))
    return true
  }
  const names = new Set(tools.map(({ name }) => name))
  if (!names.has(called)) throw unknownChoice(`The call to ${stack}`, called, names)

  const probe = await withFixtureServer(settings, (server) => probeStack(definition, settings, server))
  const dialect = dialectOf(probe, settings)
  if (url && !dialect)
    throw new UsageError(
      `--url needs a dialect to open the page, and ${stack} has none${probe.reason ? `: ${probe.reason}` : ''}. Leave it out.`,
    )
  return withClient(definition, settings, (client) => callTool(client, { tool: called, args, url, dialect }, print))
}

function objectIn(json = '{}'): Json {
  const args = parseJson(json)
  if (isJson(args)) return args
  throw new UsageError(
    `The arguments ${json} are not a JSON object. Write them as in '{"url": "http://localhost:3000"}'.`,
  )
}

function wordsIn(json = '[]'): string[] {
  const { data: words } = z.array(z.string()).safeParse(parseJson(json))
  if (words) return words
  throw new UsageError(
    `The arguments ${json} are not a JSON list of strings. Write a command's as in '["e5", "some text"]'.`,
  )
}

async function callTool(
  client: McpClient,
  { tool, args, url, dialect }: { tool: string; args: Json; url: string | undefined; dialect: Dialect | undefined },
  print: Print,
): Promise<boolean> {
  const isCli = client.revision === null
  let reply: McpReply | undefined
  const sources = new Set<string>()
  // Where the dialect reads with this very tool, it is handed the answer that was printed.
  const call: McpClient['call'] = async (name, given) => {
    // A command line has one tool, so there it must be this very command.
    const isSame = name === tool && (!isCli || isDeepStrictEqual(given, args))
    if (reply) sources.add(isSame ? 'this result' : `a further call of ${name}`)
    return reply && isSame ? reply : client.call(name, given)
  }
  const session = sessionOf({ tools: client.tools, call })
  let verbs = dialect?.verbs(session)
  if (url) await verbs?.open(url)
  // Or it would read the page that was saved before the call.
  if (isCli) verbs = dialect?.verbs(session)
  reply = await client.call(tool, args)
  print(describeReply(reply))
  if (reply.isError) return false
  if (!verbs) print('\nNo dialect fits this stack, so no nodes were read.')
  try {
    const page = await verbs?.read()
    if (!page) return true
    print(`\nThe dialect ${dialect?.id} reads these nodes from ${[...sources].join(' and ')}:`)
    print(page.nodes.map(describeNode).join('\n') || '(none)')
  } catch (error) {
    print(`\nThe dialect ${dialect?.id} could read no page after this call: ${messageOf(error)}`)
  }
  return true
}

async function withClient<Value>(
  definition: StackDefinition,
  settings: Settings,
  work: (client: McpClient) => Promise<Value>,
): Promise<Value> {
  try {
    const stack = await installStack(definition, settings)
    return await withScope((scope) =>
      withTap(stack, scope, (tap) =>
        withOpenStack({ connection: tap.connection, scope, signal: deadlineIn(settings.probeTimeout) }, ({ client }) =>
          work(client),
        ).catch((error: unknown) => {
          throw new Error(failureOf(readConversation(tap.frames(0)))?.detail ?? messageOf(error))
        }),
      ),
    )
  } catch (error) {
    if (error instanceof UsageError) throw error
    throw new Error(settings.secrets.redact(`${definition.id}: ${messageOf(error)}`), { cause: error })
  }
}
