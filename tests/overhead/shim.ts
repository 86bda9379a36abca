import { once } from 'node:events'
import { join } from 'node:path'
import { startFixtureServer } from '../../fixtures/server.ts'
import { loadTask } from '../../fixtures/tasks/bank.ts'
import { withScope } from '../../setup/process/scope.ts'
import { agentBrowserCli } from '../../setup/stacks/agent-browser-cli.ts'
import { installStack } from '../../setup/stacks/install.ts'
import { playwrightCli } from '../../setup/stacks/playwright-cli.ts'
import { startTap } from '../../setup/witnesses/tap/tap.ts'
import { added, interleave, times } from './pairs.ts'

export async function* measure(workspace) {
  const settings = await workspace.settings()
  const server = await startFixtureServer()
  ;(await loadTask('book-upc-table')).world(1, 1).serve(server.mount('shop'))
  const pairsOn = async (definition, pairs) => {
    const stack = await installStack(definition, settings)
    return withScope((scope) => stack.use(scope, (launch) => compare(launch, scope, `${server.origin}/shop/`, pairs)))
  }
  try {
    yield times('Shim, playwright-cli snapshot', await pairsOn(playwrightCli, 40), 1.1)
    const row = added('Shim, agent-browser snapshot', await pairsOn(agentBrowserCli, 200), Infinity)
    yield { ...row, target: 'Not charged', met: undefined }
  } finally {
    await server.close()
  }
}

/** Both sides drive the one browser. */
async function compare(launch, scope, url, pairs) {
  const tap = await startTap(launch, scope)
  const { bin } = await tap.connection.shim()
  const run = async (command, args, env) => {
    const child = scope.spawn(command, args, { env: { ...scope.env(), ...env }, stdio: ['ignore', 'pipe', 'inherit'] })
    child.stdout.resume()
    const [code] = await once(child, 'close')
    if (code !== 0) throw new Error(`${launch.cli.name} ${args.at(-1)} exited with ${code}`)
  }
  const shimmed = (...args) => run(join(bin, launch.cli.name), args)
  try {
    await shimmed('open', url)
    return await interleave(
      { pairs, warmUp: 3 },
      () => run(launch.command, [...(launch.args ?? []), 'snapshot'], launch.env),
      () => shimmed('snapshot'),
    )
  } finally {
    await tap.close()
  }
}
