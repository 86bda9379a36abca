import { join } from 'node:path'
import { startFixtureServer } from '../../fixtures/server.ts'
import { loadTask } from '../../fixtures/tasks/bank.ts'
import { withScope } from '../../setup/process/scope.ts'
import { installStack } from '../../setup/stacks/install.ts'
import { playwright } from '../../setup/stacks/playwright.ts'
import { startTap } from '../../setup/witnesses/tap/tap.ts'
import { listeningAt, playwrightOverHttp } from '../support/stacks.ts'
import { added, bareClient, interleave, times } from './pairs.ts'

const ECHO = join(import.meta.dirname, 'echo-server.ts')

export async function* measure(workspace) {
  const echoes = {
    stdio: () => ({ command: process.execPath, args: [ECHO] }),
    HTTP: async (scope) => ({ url: await listeningAt(scope, process.execPath, [ECHO, 'http']) }),
  }
  for (const [name, reach] of Object.entries(echoes)) {
    const samples = await withScope(async (scope) =>
      compare(await reach(scope), scope, { pairs: 3000, warmUp: 1000 }, [{ name: 'echo' }]),
    )
    yield added(`${name} tap, 1 KB call`, samples, 0.3)
  }

  const settings = await workspace.settings()
  const stack = await installStack(playwright(settings), settings)
  const server = await startFixtureServer()
  ;(await loadTask('book-upc-table')).world(1, 1).serve(server.mount('shop'))
  const calls = [
    { name: 'browser_navigate', arguments: { url: `${server.origin}/shop/` } },
    { name: 'browser_snapshot' },
  ]
  for (const [name, reach] of Object.entries({ stdio: (launch) => launch, HTTP: playwrightOverHttp })) {
    // Each side has a browser of its own, and one may stay faster for its whole life, so both are started afresh often.
    const samples = []
    for (let round = 0; round < 10; round++) {
      const pairs = await withScope((scope) =>
        stack.use(scope, async (launch) => compare(await reach(launch, scope), scope, { pairs: 30, warmUp: 3 }, calls)),
      )
      samples.push(...pairs)
    }
    yield times(`${name} tap, navigate and snapshot`, samples, 1.03)
  }
  await server.close()
}

async function compare(launch, scope, size, calls) {
  const tap = await startTap(launch, scope)
  const clients = [await bareClient(launch, scope), await bareClient(tap.connection, scope)]
  const [bare, ours] = clients.map((client) => async () => {
    for (const call of calls) if ((await client.callTool(call)).isError) throw new Error(`${call.name} failed`)
  })
  const samples = await interleave(size, bare, ours)
  for (const client of clients) await client.close()
  await tap.close()
  return samples
}
