// Stands in for Owl's MCP server, by its published tool names. Run as a program, it is the stdio package.
import { createInterface } from 'node:readline'

/** The text of each context's page. */
const contexts = new Map()
let made = 0
const tools = {
  browser_create_context() {
    const context_id = `ctx_${++made}`
    contexts.set(context_id, '')
    return JSON.stringify({ context_id })
  },
  async browser_navigate({ context_id, url }) {
    if (!contexts.has(context_id)) return 'no context'
    const html = await (await fetch(url)).text()
    contexts.set(context_id, html.replaceAll(/<(script|style)>.*?<\/\1>|<[^>]*>/gs, '\n').replaceAll(/\n\s*/g, '\n'))
    return 'OK'
  },
  browser_extract_text: ({ context_id }) => JSON.stringify({ text: contexts.get(context_id) }),
  browser_close_context: ({ context_id }) => String(contexts.delete(context_id)),
}

function listed(name) {
  const required = { browser_create_context: [], browser_navigate: ['context_id', 'url'] }[name] ?? ['context_id']
  const properties = Object.fromEntries(required.map((key) => [key, { type: 'string' }]))
  return { name, inputSchema: { type: 'object', properties, required } }
}

export const openContexts = () => contexts.size

export async function answer({ id, method, params }, instructions = '') {
  const results = {
    initialize: () => ({
      ...params,
      capabilities: { tools: {} },
      serverInfo: { name: 'owl', version: '9.9.9' },
      instructions,
    }),
    'tools/list': () => ({ tools: Object.keys(tools).map(listed) }),
    'tools/call': async () => ({ content: [{ type: 'text', text: await tools[params.name](params.arguments) }] }),
  }
  return id === undefined ? undefined : JSON.stringify({ jsonrpc: '2.0', id, result: await results[method]() })
}

export async function serveStdio() {
  const { OWL_API_ENDPOINT, OWL_API_TOKEN, OWL_MCP_PROFILE } = process.env
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = await answer(JSON.parse(line), `${OWL_API_ENDPOINT} ${OWL_API_TOKEN} ${OWL_MCP_PROFILE}`)
    if (reply) console.log(reply)
  }
}
