import { once } from 'node:events'
import { createServer } from 'node:net'
import { createInterface } from 'node:readline'

/** Starts a stdio MCP server once, and offers it to any number of clients on a port. Gives the listener. */
export async function shareServer(scope, command, args) {
  const server = scope.spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'] })
  const askers = []
  const send = (stream, message) => stream.write(`${JSON.stringify(message)}\n`)
  createInterface({ input: server.stdout }).on('line', (line) => {
    const answer = JSON.parse(line)
    const asker = askers[answer.id]
    if (asker && !answer.method) send(asker.socket, { ...answer, id: asker.id })
  })
  const listener = createServer((socket) =>
    createInterface({ input: socket })
      .on('error', () => socket.destroy())
      .on('line', (line) => {
        const { id, ...message } = JSON.parse(line)
        send(server.stdin, id === undefined ? message : { ...message, id: askers.push({ socket, id }) - 1 })
      }),
  )
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  return listener
}
