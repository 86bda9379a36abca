import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { type Json, objectOf, parseJson, stringOf } from '../base/loose-json.ts'
import { STATELESS_REVISION } from './handshake.ts'

/** `tools` is the server's list as it stands. */
export function httpTransport(
  url: string,
  headers: Record<string, string> | undefined,
  tools: Json[],
): StreamableHTTPClientTransport {
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    fetch(address, init) {
      const all = new Headers(init?.headers)
      if (all.get('mcp-protocol-version') !== STATELESS_REVISION) return fetch(address, init)
      for (const [name, value] of mirrored(objectOf(parseJson(stringOf(init?.body))), tools))
        if (value !== undefined && value !== null)
          all.set(name, encoded(typeof value === 'string' ? value : JSON.stringify(value)))
      return fetch(address, { ...init, headers: all })
    },
  })
}

/** That revision repeats in headers the method, what it names, and each argument that a tool's schema marks. */
function mirrored({ method, params }: Json, tools: Json[]): [string, unknown][] {
  const { name, uri, arguments: args } = objectOf(params)
  const marked = (schema: unknown, given: unknown): [string, unknown][] =>
    Object.entries(objectOf(objectOf(schema).properties)).flatMap(([key, property]): [string, unknown][] => {
      const header = stringOf(objectOf(property)['x-mcp-header'])
      const value = objectOf(given)[key]
      return header ? [[`mcp-param-${header}`, value]] : marked(property, value)
    })
  const tool = tools.find((candidate) => candidate.name === name)
  return [['mcp-method', method], ['mcp-name', name ?? uri], ...marked(tool?.inputSchema, args)]
}

function encoded(text: string): string {
  return /^[!-~]([ -~]*[!-~])?$/.test(text) ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`
}
