import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { usageOf } from '../../../../setup/evidence/timeline.ts'
import { MEMORY_BASIS } from '../../../../setup/process/process-table.ts'
import { withScope } from '../../../../setup/process/scope.ts'
import { CpuLedger } from '../../../../setup/witnesses/sampler/cpu-ledger.ts'
import { startSampler } from '../../../../setup/witnesses/sampler/sampler.ts'

const MIB = 2 ** 20
const HOLD = `globalThis.held = Buffer.alloc(${200 * MIB}, 1); console.log('ready'); setInterval(() => {}, 1000)`
const BURN = 'while (process.cpuUsage().user + process.cpuUsage().system < 400_000);'

async function start(scope, ...args) {
  const child = scope.spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] })
  await once(child.stdout, 'data')
  return child
}

const spawning = (...args) =>
  `require('node:child_process').spawn(process.execPath, ${JSON.stringify(args)}, { stdio: 'inherit' })`

test("it finds a grandchild's memory, and nothing of another scope", async () => {
  const usage = await withScope((other) =>
    withScope(async (scope) => {
      await Promise.all([start(other, '-e', HOLD), start(scope, '-e', spawning('-e', HOLD))])
      return usageOf(await (await startSampler([scope])).stop())
    }),
  )
  expect(usage.peak_memory_bytes / MIB).toBeGreaterThan(200)
  expect(usage.peak_memory_bytes / MIB).toBeLessThan(380)
})

test.runIf(MEMORY_BASIS === 'pss')('it counts once the CPU time of a child that came and went', async () => {
  const parent = `console.log('ready'); process.stdin.on('data', () => ${spawning('-e', BURN)}.on('exit', () => console.log('done')))`
  const timeline = await withScope(async (scope) => {
    const child = await start(scope, '-e', parent)
    const sampler = await startSampler([scope])
    await sampler.mark('before')
    child.stdin.write('go')
    await once(child.stdout, 'data')
    await sampler.mark('after')
    return sampler.stop()
  })
  expect(usageOf(timeline, 'before', 'after').cpu_seconds).toBeGreaterThan(0.37)
  expect(usageOf(timeline, 'before', 'after').cpu_seconds).toBeLessThan(0.7)
  expect(usageOf(timeline, 'no such mark')).toBeNull()
})

test('it goes on sampling while the timing thread is blocked', async () => {
  const { samples } = await withScope(async (scope) => {
    const sampler = await startSampler([scope])
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000)
    return sampler.stop()
  })
  expect(samples.length).toBeGreaterThan(3)
})

test('`below` leaves out the script and the agent that names it', async () => {
  const { samples } = await withScope(async (scope) => {
    const tap = join(scope.work, 'tap.cjs')
    writeFileSync(tap, spawning('-e', HOLD))
    await start(scope, '-e', spawning(tap))
    return (await startSampler([scope], { below: tap })).stop()
  })
  expect(samples.at(-1).processes).toBe(1)
  expect(samples.at(-1).memory_bytes).toBeGreaterThan(200 * MIB)
})

test('ended processes keep their CPU time, whether or not the kernel passed it on', () => {
  const reading = (pid, parent, own, children = 0) => ({ pid, parent, cpuMs: { own, children } })
  const ledger = new CpuLedger()
  expect(ledger.totalMs([reading(2, 1, 10), reading(3, 2, 100), reading(4, 3, 1000)])).toBe(1110)
  expect(ledger.totalMs([reading(2, 1, 10)])).toBe(1110)
  expect(ledger.totalMs([reading(2, 1, 10, 1150)])).toBe(1160)
  expect(ledger.totalMs([])).toBe(1160)
})

test('usage weighs memory by time, skips what was not read, and is null for an empty tree', () => {
  const sample = (t_ms, memory_bytes, processes = 1) => ({ t_ms, memory_bytes, processes, cpu_ms: 50 + t_ms / 2 })
  const usage = (...samples) => usageOf({ basis: 'pss', samples, marks: [] })
  expect(usage(sample(0, 100), sample(100, 300), sample(200, null), sample(1000, 300))).toEqual({
    basis: 'pss',
    duration_ms: 1000,
    cpu_seconds: 0.5,
    cpu_percent: 50,
    peak_memory_bytes: 300,
    mean_memory_bytes: 290,
  })
  expect(usage(sample(0, 0, 0), sample(100, 0, 0))).toBeNull()
})
