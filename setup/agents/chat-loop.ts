import { messageOf } from '../base/usage-error.ts'
import { describeBuild } from '../evidence/environment.ts'
import { isOfferedAs, shortName } from '../witnesses/gateway/delivery.ts'
import { modelAt } from '../witnesses/gateway/endpoint.ts'
import { chat, deltaOf } from '../witnesses/gateway/protocols/chat.ts'
import { joinPieces } from '../witnesses/gateway/protocols/pieces.ts'
import { isJson, type Json, parseJson, stringOf } from '../base/loose-json.ts'
import { emptyReply, type Reply, type ToolCall } from '../witnesses/gateway/protocols/protocol.ts'
import { readStream } from '../witnesses/gateway/stream.ts'
import { now } from '../base/clock.ts'
import { type McpClient } from '../dialects/client.ts'
import type { Content } from '../witnesses/tap/content.ts'
import { openStack } from '../dialects/open.ts'
import { type Agent, type Claim, emptyClaim, noHandshake } from './agent.ts'
import { type Account, type ModelJob, throughGateway } from './model-agent.ts'

type Result = Pick<Content, 'texts' | 'images'> & { hasLinks?: boolean }

/** Offered once a result has pointed to a resource, so that no other stack pays for it. */
const READ_RESOURCE = {
  name: 'read_mcp_resource',
  description: 'Read a resource that a result links to',
  parameters: { type: 'object', properties: { uri: { type: 'string' } }, required: ['uri'] },
}

/** The least that an agent can be: no prompt of its own, and every result passed on whole, in the form that the CLIs take it. */
export const chatLoop: Agent = throughGateway({
  id: 'chat-loop',
  protocol: 'chat',
  install: async () => describeBuild().version,
  converse,
})

async function converse(job: ModelJob): Promise<Account> {
  const claim = emptyClaim()
  let client: McpClient | null
  try {
    client = job.connection && (await openStack({ ...job, connection: job.connection })).client
  } catch (error) {
    return { claim, stop: noHandshake(error), endedAt: now() }
  }
  try {
    await loop(job, client, claim).catch((error: unknown) => {
      if (!job.signal.aborted) throw error
    })
    return { claim, stop: null, endedAt: now() }
  } finally {
    await client?.close()
  }
}

async function loop(job: ModelJob, client: McpClient | null, claim: Claim): Promise<void> {
  const messages: Json[] = [
    ...(client?.instructions ? [{ role: 'system', content: client.instructions }] : []),
    { role: 'user', content: job.prompt },
  ]
  let sawLinks = false
  for (let turn = 1; ; turn++) {
    const tools = client ? toolsOf(client, sawLinks) : undefined
    const { text, calls: asked, finish, message } = await ask(job, { messages, tools })
    claim.turns = turn
    if (finish !== 'stop') return
    if (asked.length === 0) return void (claim.reply = text)

    const calls = asked.map((call, index) => {
      const isOwn = call.id !== '' && asked.findIndex(({ id }) => id === call.id) === index
      return { ...call, id: isOwn ? call.id : `call_${turn}_${index}` }
    })
    messages.push({
      content: '',
      ...message,
      role: 'assistant',
      tool_calls: calls.map((call) => ({
        ...call.extra,
        id: call.id,
        type: 'function',
        // Servers parse the history, and refuse all of it for one call that is not JSON.
        function: { name: call.name, arguments: JSON.stringify(argumentsOf(call) ?? {}) },
      })),
    })
    const images: Content['images'] = []
    for (const call of calls) {
      const result = await execute(call, client, claim)
      messages.push({ role: 'tool', tool_call_id: call.id, content: result.texts.join('\n') })
      images.push(...result.images)
      if (result.hasLinks) sawLinks = true
    }
    // A tool message can hold only text.
    const blocks = images.map(({ data, mimeType }) => ({
      type: 'image_url',
      image_url: { url: `data:${mimeType};base64,${data}` },
    }))
    if (blocks.length > 0) messages.push({ role: 'user', content: blocks })
  }
}

function toolsOf({ currentTools }: McpClient, sawLinks: boolean): Json[] {
  const own = currentTools.map(({ name, description = '', inputSchema }) => ({
    // OpenAI refuses a name with any other character.
    name: shortName(name.replaceAll(/[^\w-]/g, '_')),
    description,
    parameters: inputSchema,
  }))
  const lacksReader = sawLinks && !own.some(({ name }) => name === READ_RESOURCE.name)
  return [...own, ...(lacksReader ? [READ_RESOURCE] : [])].map((tool) => ({ type: 'function', function: tool }))
}

/** `message` is all that the server sent beside the calls. Some servers sign a model's reasoning, and want it back as it was. */
async function ask({ gateway, model, signal }: ModelJob, request: Json): Promise<Reply & { message: Json }> {
  const body = { model, ...request, stream: true, stream_options: { include_usage: true } }
  const reply = emptyReply()
  let message: Json = {}
  await readStream(chat, await modelAt(gateway)({ protocol: chat, body, signal }), reply, (events) => {
    for (const { json = {} } of events)
      message = joinPieces(message, { ...deltaOf(json), tool_calls: null, index: null })
  })
  if (reply.error !== null) throw new Error(reply.error)
  return { ...reply, message }
}

/** Whatever goes wrong is told to the model, which may try again. */
async function execute(call: ToolCall, client: McpClient | null, claim: Claim): Promise<Result> {
  const failure = (problem: string): Result => ({ texts: [`Error: ${problem}`], images: [] })
  const tool =
    client?.currentTools.find(({ name }) => name === call.name) ??
    client?.currentTools.find(({ name }) => isOfferedAs(name, call.name))
  const args = argumentsOf(call)
  if (!client || (!tool && call.name !== READ_RESOURCE.name)) return failure(`there is no tool "${call.name}".`)
  if (!args) return failure(`the arguments are not a JSON object: ${call.arguments}`)
  try {
    if (!tool) {
      claim.meta_calls++
      return await client.read(stringOf(args.uri))
    }
    claim.calls.push(tool.name)
    const { texts, forModel = texts, images, isError, hasLinks } = await client.call(tool.name, args)
    return { texts: isError ? ['Error:', ...forModel] : forModel, images, hasLinks }
  } catch (error) {
    return failure(messageOf(error))
  }
}

function argumentsOf(call: ToolCall): Json | undefined {
  const args = parseJson(call.arguments.trim() || '{}')
  return isJson(args) ? args : undefined
}
