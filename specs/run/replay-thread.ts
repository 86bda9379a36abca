// A thread of its own, which helps to score a stored run.
import { parentPort, workerData } from 'node:worker_threads'
import { SUITES } from '../suites.ts'
import type { RunContext } from './context.ts'
import { openRun } from './run.ts'
import { takeShare } from './share.ts'

const { context, taken } = workerData as { context: RunContext; taken: Int32Array }
const suite = SUITES.find(({ id }) => id === context.suite)
if (!suite) throw new Error(`There is no suite "${context.suite}"`)
await takeShare(await openRun(suite, context), taken, (outcome) => parentPort?.postMessage(outcome))
