// Answers each text with its count. The asker is blocked meanwhile and can hear no message, so the answer is in shared memory.
import { parentPort, workerData } from 'node:worker_threads'
import { FAILED, tokensIn } from './tokenizer.ts'

const answer = workerData as Int32Array

tokensIn('')
parentPort?.postMessage('ready')
parentPort?.on('message', (text: string) => {
  try {
    Atomics.store(answer, 0, tokensIn(text))
  } catch {
    Atomics.store(answer, 0, FAILED)
  }
  Atomics.notify(answer, 0)
})
