// A user's agent at its smallest. It asks for whole replies, and keeps only the last exchange if FORGETS is set.
import { readFileSync } from 'node:fs'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'

const [prompt, mcpConfig] = process.argv.slice(2)
const { BASE_URL, TOKEN, EXTRA_TOOL, FORGETS } = process.env
const [server] = Object.values(JSON.parse(readFileSync(mcpConfig, 'utf8')).mcpServers)
const client = new Client({ name: 'loop', version: '1' })
await client.connect(new StdioClientTransport(server))
const listed = [...(await client.listTools()).tools, ...(EXTRA_TOOL ? [{ name: EXTRA_TOOL, inputSchema: {} }] : [])]
const tools = listed.map(({ name, description, inputSchema }) => ({
  type: 'function',
  function: { name, description, parameters: inputSchema },
}))

const messages = [{ role: 'user', content: `Your task: ${prompt}` }]
for (;;) {
  const response = await fetch(`${BASE_URL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${TOKEN}` },
    body: JSON.stringify({ messages, tools }),
  })
  const [{ message }] = (await response.json()).choices
  if (!message.tool_calls) {
    console.log(message.content)
    break
  }
  if (FORGETS) messages.length = 1
  messages.push(message)
  for (const { id, function: call } of message.tool_calls) {
    const result = await client.callTool({ name: call.name, arguments: JSON.parse(call.arguments) })
    messages.push({ role: 'tool', tool_call_id: id, content: JSON.stringify(result) })
  }
}
await client.close()
