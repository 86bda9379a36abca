import { cpSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from 'playwright'
import { count, duration } from '../../reporters/terminal.ts'
import { ensureChromium, QUIET_FLAGS } from '../../setup/process/chromium.ts'
import { Secrets } from '../../setup/base/secrets.ts'
import { cellsOf } from '../../specs/agentic/plan-schema.ts'
import { readCell, sealCell } from '../../setup/evidence/cell-folder.ts'
import { createRun, findRun } from '../../setup/evidence/run-folder.ts'
import { usageOf } from '../../setup/evidence/timeline.ts'
import { withScope } from '../../setup/process/scope.ts'
import { startSampler } from '../../setup/witnesses/sampler/sampler.ts'

/** Replays and publishes large runs that are made of copies of the main job's real cells, with its token cache. */
export async function* measure(workspace) {
  const seed = await workspace.wirebench(['agentic'])
  if (seed.exitCode !== 0) throw new Error(seed.all)
  const real = findRun(workspace.path('output'), 'agentic', 'latest')

  const small = await replay(workspace, multiply(real, 1000, workspace.path('small')))
  const output = multiply(real, 10_000, workspace.path('large'))
  const { ms, bytes } = await replay(workspace, output)
  yield { what: 'Replay of 1,000 cells', figure: duration(small.ms) }
  yield { what: 'Replay of 10,000 cells', figure: duration(ms), target: '60 s', met: ms <= 60_000 }
  yield { what: '…against 1,000', figure: `${count(ms / small.ms, 1)}×`, target: '12×', met: ms <= 12 * small.ms }
  yield {
    what: '…peak PSS of all its processes',
    figure: `${count(bytes / 1e6)} MB`,
    target: '1,000 MB',
    met: bytes <= 1e9,
  }

  const report = join(output, 'index.html')
  const browser = await chromium.launch({
    executablePath: await ensureChromium(await workspace.settings()),
    args: QUIET_FLAGS,
  })
  const page = await browser.newPage()
  const start = performance.now()
  await page.goto(`file://${report}`)
  await page.screenshot()
  yield {
    what: '…opening its report',
    figure: `${duration(performance.now() - start)}, ${count(statSync(report).size / 1e6, 1)} MB`,
  }
  await browser.close()
}

function multiply({ dir, plan }, cells, output) {
  const originals = plan.details.blocks
  const blocks = Array.from({ length: cells / originals[0].arms.length }, (_, index) => ({
    ...originals[index % originals.length],
    run: 1 + Math.floor(index / originals.length),
  }))
  const { versions, config, details } = plan
  const draft = {
    versions,
    config,
    details: { ...details, blocks },
    blocks: blocks.map((block) => cellsOf(block).map(({ id }) => id)),
  }
  const secrets = new Secrets()
  const run = createRun(output, draft, { suite: 'agentic', scratch: false, shard: null }, secrets)
  cpSync(join(dir, 'token-cache'), join(run.dir, 'token-cache'))

  const evidence = originals.map((block) => cellsOf(block).map(({ id }) => readCell(dir, id)))
  for (const [index, block] of blocks.entries()) {
    for (const [arm, { id }] of cellsOf(block).entries()) {
      const stored = evidence[index % originals.length][arm]
      const files = Object.fromEntries(Object.keys(stored.seal.files).map((name) => [name, stored.bytes(name)]))
      sealCell(run.dir, id, files, stored.seal.sitting, secrets)
    }
  }
  return output
}

function replay(workspace, output) {
  return withScope(async (scope) => {
    const sampler = await startSampler([scope])
    const start = performance.now()
    const running = workspace.wirebench(['agentic', '--replay=latest', `--output=${output}`])
    scope.adopt(running.pid)
    const { exitCode, all } = await running
    const ms = performance.now() - start
    const timeline = await sampler.stop()
    if (exitCode !== 0) throw new Error(all)
    return { ms, bytes: usageOf(timeline).peak_memory_bytes }
  })
}
