// Starting a real server and its browser is most of a cell's time, and most tests are about what comes after.
import { once } from 'node:events'
import { createServer } from 'node:net'
import { createInterface } from 'node:readline'
import { onTestFinished } from 'vitest'
import { selectStacks } from '../../setup/config/stack-selection.ts'
import { Scope } from '../../setup/process/scope.ts'
import { installStack } from '../../setup/stacks/install.ts'

const RELAY = `const server = require('node:net').connect(Number(process.argv[1]), '127.0.0.1')
process.stdin.pipe(server).pipe(process.stdout)`

/** Starts a built-in stack for the rest of the test. Gives a command that stands for it, so that cells share its one browser. */
export async function startedOnce(workspace, id) {
  const scope = new Scope()
  onTestFinished(() => scope.close())
  const settings = await workspace.settings({ AGENTIC_STACKS: id })
  const stack = await installStack(selectStacks(settings)[0], settings)
  const server = await stack.use(scope, async ({ command, args, env }) =>
    scope.spawn(command, args, {
      stdio: ['pipe', 'pipe', 'ignore'],
      env: { ...scope.env(), ...env },
    }),
  )
  const listener = offer(server).listen(0, '127.0.0.1')
  onTestFinished(() => void listener.close())
  await once(listener, 'listening')
  return { command: process.execPath, args: ['-e', RELAY, String(listener.address().port)] }
}

/** An answer goes to the client that asked, and what the server says unasked goes to the newest. */
function offer({ stdin, stdout }) {
  const askers = []
  let newest
  const send = (stream, message) => stream.write(`${JSON.stringify(message)}\n`)
  createInterface({ input: stdout }).on('line', (line) => {
    const message = JSON.parse(line)
    const { socket, id } = message.method ? { socket: newest, id: message.id } : askers[message.id]
    send(socket, { ...message, id })
  })
  return createServer({ noDelay: true }, (socket) => {
    newest = socket
    createInterface({ input: socket })
      .on('error', () => socket.destroy())
      .on('line', (line) => {
        const message = JSON.parse(line)
        const isRequest = 'id' in message && 'method' in message
        send(stdin, isRequest ? { ...message, id: askers.push({ socket, id: message.id }) - 1 } : message)
      })
  })
}
