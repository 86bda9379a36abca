// A real TLS server behind a proxy's tunnel. Node reads NODE_EXTRA_CA_CERTS as it starts, so this takes the real command.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { connect } from 'node:net'
import { createServer as createTlsServer } from 'node:tls'
import { expect, onTestFinished } from 'vitest'
import { startModelServer } from '../../../support/model-server.ts'
import { paperStack, runsOf } from '../../../support/stacks.ts'
import { test } from '../../../support/workspace.ts'

const TOKEN = 'sk-4f9c2a7e81d3b605'

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return server.address().port
}

function join(socket, port) {
  const onward = connect(port, '127.0.0.1')
  for (const end of [socket, onward]) end.on('error', () => [socket, onward].forEach((one) => one.destroy()))
  socket.pipe(onward).pipe(socket)
}

async function behindProxy(workspace, scheme) {
  const { exitCode, all } = await workspace.run('openssl', [
    ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem'.split(' '),
    ...'-subj /CN=test -addext subjectAltName=DNS:model.invalid,DNS:localhost'.split(' '),
  ])
  expect(exitCode, all).toBe(0)
  const identity = { key: workspace.read('key.pem'), cert: workspace.read('cert.pem') }
  const server = await startModelServer({ token: TOKEN })
  const securePort = await portOf(createTlsServer(identity, (socket) => join(socket, new URL(server.url).port)))
  const proxy = scheme === 'https' ? createSecureServer(identity) : createServer()
  const tunnels = []
  proxy.on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, headers['proxy-authorization'], headers.authorization])
    socket.write('HTTP/1.1 200 Connection established\r\n\r\n')
    join(socket, securePort)
  })
  workspace.config({ stacks: [paperStack()] })
  const env = {
    ...server.env,
    AGENTIC_BASE_URL: 'https://model.invalid',
    HTTPS_PROXY: `${scheme}://me:pass-41d7@localhost:${await portOf(proxy)}`,
  }
  const args = 'agentic --agents chat-loop --stacks paper --tasks book-upc-table --runs 1'.split(' ')
  return { server, tunnels, run: (more) => workspace.wirebench(args, { ...env, ...more }) }
}

test.for(['http', 'https'])('a run reaches an https server through an %s proxy', async (scheme, { workspace }) => {
  const { server, tunnels, run } = await behindProxy(workspace, scheme)
  const { exitCode, all } = await run({ NODE_EXTRA_CA_CERTS: workspace.path('cert.pem') })
  expect(exitCode, all).toBe(0)
  expect(runsOf(workspace.json('output/agentic.json'))).toMatchObject([{ outcome: 'wrong', agent_turns: 1 }])
  expect(server.requests.at(-1).headers).toMatchObject({ host: 'model.invalid', authorization: `Bearer ${TOKEN}` })
  expect(new Set(tunnels.map(String))).toEqual(new Set([`model.invalid:443,Basic ${btoa('me:pass-41d7')},`]))
})

test('a certificate that is not trusted is refused, with the fix', async ({ workspace }) => {
  const { exitCode, all } = await (await behindProxy(workspace, 'http')).run()
  expect(exitCode).toBe(2)
  expect(all).toMatch(/certificate.*NODE_EXTRA_CA_CERTS/)
  expect(all).not.toContain('pass-41d7')
})
