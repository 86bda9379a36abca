import { createHash } from 'node:crypto'
import { createReadStream, statSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import { createZstdCompress } from 'node:zlib'
import { now, roundMs } from '../../../setup/base/clock.ts'
import { closeQuietly } from '../../../setup/browsers/use.ts'
import type { Work } from '../plan-schema.ts'
import type { Workbench } from '../workbench.ts'

const LONGEST_SCRIPT = 100_000

export const STARTUP = { case: 'first output', key: 'static-html' }

/** From the spawn until a static page has been read, or until a fetch command begins to print it. */
export async function startUp(bench: Workbench): Promise<void> {
  const { cell, world } = bench.job
  const { read = '' } = world.cases.find(({ id }) => id === STARTUP.key) ?? {}
  let program: string | undefined
  for (let run = 0; run < cell.runs; run++) {
    const start = now()
    const launched = bench.launch()
    let outputAt: number | undefined
    const attempt = await bench.attempt(STARTUP, {}, async () => {
      const page = await bench.newPage(await launched)
      outputAt = (await bench.goto(page, bench.url(STARTUP.key))).firstOutputAt
      return bench.observe(page, read)
    })
    attempt.ms = roundMs((outputAt ?? now()) - start)
    program ??= await runningProgram(bench)
    await launched.then(closeQuietly, () => {})
  }
  if (program) bench.work.binary = await describeBinary(program)
}

/** A browser's command is often a script that starts the real program, which only Linux tells, and only while it runs. */
async function runningProgram({ isFetch, job: { scope, browser } }: Workbench): Promise<string | undefined> {
  if (isFetch && browser.executable)
    return statSync(browser.executable).size > LONGEST_SCRIPT ? browser.executable : undefined
  // A helper process may end at any moment, which is no failure of the browser's.
  const found = await Promise.all(scope.pids().map((pid) => realpath(`/proc/${pid}/exe`).catch(() => [])))
  const programs = found.flat()
  return programs.sort((a, b) => statSync(b).size - statSync(a).size)[0]
}

async function describeBinary(path: string): Promise<Work['binary']> {
  const hash = createHash('sha256')
  let packed_bytes = 0
  const source = createReadStream(path, { highWaterMark: 2 ** 20 }).on('data', (chunk) => hash.update(chunk))
  await pipeline(source, createZstdCompress(), async (packed: AsyncIterable<Buffer>) => {
    for await (const chunk of packed) packed_bytes += chunk.length
  })
  return { bytes: statSync(path).size, packed_bytes, sha256: hash.digest('hex') }
}
