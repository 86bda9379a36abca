import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import { ownModule } from '../process/own-files.ts'

/** What the thread's answer holds in place of a count. */
export const PENDING = -1
export const FAILED = -2

let count: ((text: string) => number) | undefined

export function tokensIn(text: string): number {
  return (count ??= buildHere())(text)
}

/** Building the tokenizer is a sixth of a short command's time. This does it on another core, and `tokensIn` then asks there. */
export async function buildTokenizerAside(): Promise<void> {
  if (count) return
  const answer = new Int32Array(new SharedArrayBuffer(4))
  const thread = new Worker(ownModule('setup/evidence/tokenizer-thread'), { workerData: answer, execArgv: [] })
  await once(thread, 'message')
  thread.unref()
  count = (text) => {
    Atomics.store(answer, 0, PENDING)
    thread.postMessage(text)
    while (Atomics.load(answer, 0) === PENDING) Atomics.wait(answer, 0, PENDING)
    const tokens = Atomics.load(answer, 0)
    if (tokens === FAILED) throw new Error(`The tokenizer failed on a text of ${text.length} characters`)
    return tokens
  }
}

function buildHere(): (text: string) => number {
  const encoder = (createRequire(import.meta.url)('tiktoken') as typeof import('tiktoken')).get_encoding('cl100k_base')
  // `encode` would throw on a page that contains "<|endoftext|>".
  return (text) => encoder.encode_ordinary(text).length
}
