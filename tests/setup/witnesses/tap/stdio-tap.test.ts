import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { buffer, text } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { withScope } from '../../../../setup/process/scope.ts'
import { startTap } from '../../../../setup/witnesses/tap/tap.ts'

// The tests' own compile cache would be one more variable.
beforeAll(() => void vi.stubEnv('NODE_COMPILE_CACHE', undefined))
afterAll(() => void vi.unstubAllEnvs())

function tapped(program, work, launch = {}) {
  return withScope(async (scope) => {
    const tap = await startTap({ command: process.execPath, args: ['-e', program], ...launch }, scope)
    const start = () =>
      scope.spawn(tap.connection.command, tap.connection.args, { env: { ...scope.env(), AGENT_TOKEN: 'of the agent' } })
    await work(start, () => tap.frames(0), tap)
  })
}

test('any bytes pass both ways unchanged, and so do the end of input and the exit code', () =>
  tapped('process.stdin.pipe(process.stdout); process.exitCode = 5', async (start, frames) => {
    const child = start()
    const sent = randomBytes(3_000_000)
    child.stdin.end(sent)
    const [echoed, [code]] = await Promise.all([buffer(child.stdout), once(child, 'exit')])
    expect(echoed.equals(sent)).toBe(true)
    expect(code).toBe(5)
    expect(frames().findLast(({ event }) => event?.kind === 'exit').event).toMatchObject({ code: 5, early: false })
  }))

test('half a line is forwarded before its end has arrived', () =>
  tapped('process.stdin.pipe(process.stdout)', async (start) => {
    const child = start()
    child.stdin.write('{"id":')
    expect(String(await once(child.stdout, 'data'))).toBe('{"id":')
  }))

test.for(['SIGINT', 'SIGTERM'])('%s reaches the server, and its last words are logged', (signal) =>
  tapped(
    `process.on('${signal}', () => { console.log('bye'); process.exit(9) }); console.log('up'); process.stdin.resume()`,
    async (start, frames) => {
      const child = start()
      await once(child.stdout, 'data')
      child.kill(signal)
      expect(await once(child, 'exit')).toEqual([9, null])
      expect(frames().flatMap((frame) => frame.text ?? [])).toEqual(['up', 'bye'])
    },
  ),
)

test("the server gets its own variables and none of the agent's, and they are in no argument", () =>
  tapped(
    'console.log(JSON.stringify(process.env))',
    async (start, _frames, tap) => {
      const env = JSON.parse(await text(start().stdout))
      expect(
        Object.keys(env)
          .filter((name) => !name.startsWith('__CF'))
          .sort(),
      ).toEqual(['HOME', 'LANG', 'OWN', 'PATH', 'TMPDIR'])
      expect(JSON.stringify(tap.connection)).not.toContain('of the stack')
    },
    { env: { OWN: 'of the stack' } },
  ))

test('each start of the server is a connection of its own', () =>
  tapped('console.log("hello")', async (start, frames) => {
    await once(start(), 'exit')
    await once(start(), 'exit')
    expect(frames().flatMap((frame) => (frame.text ? frame.connection : []))).toEqual(['1', '2'])
  }))

test('a command that does not exist is recorded by name', () =>
  tapped(
    '',
    async (start, frames) => {
      expect(await once(start(), 'exit')).toEqual([127, null])
      expect(frames().at(-1).event).toEqual({ kind: 'unreachable', detail: 'spawn no-such-server ENOENT' })
    },
    { command: 'no-such-server' },
  ))
