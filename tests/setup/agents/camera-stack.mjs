// A stand-in MCP server whose one tool gives a new screenshot of SHOT_BYTES bytes each time.
import { randomBytes } from 'node:crypto'
import { createInterface } from 'node:readline'

const PNG_START = Buffer.from('89504e470d0a1a0a', 'hex')

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'camera', version: '1.0.0' },
  }),
  'tools/list': () => ({ tools: [{ name: 'screenshot', inputSchema: { type: 'object' } }] }),
  'tools/call'() {
    const data = Buffer.concat([PNG_START, randomBytes(Number(process.env.SHOT_BYTES))]).toString('base64')
    return { content: [{ type: 'image', mimeType: 'image/png', data }] }
  },
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: methods[method]?.(params) ?? {} }))
}
