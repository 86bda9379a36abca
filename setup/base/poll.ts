import { setTimeout as sleep } from 'node:timers/promises'

/** Asks until there is an answer, and gives it. After `timeoutMs` it gives nothing, and if `signal` aborts it throws. */
export async function poll<Value>(
  ask: () => Value | undefined | Promise<Value | undefined>,
  { signal, timeoutMs, everyMs = 25 }: { signal?: AbortSignal; timeoutMs: number; everyMs?: number },
): Promise<Value | undefined> {
  const end = performance.now() + timeoutMs
  for (;;) {
    const answer = await ask()
    if (answer !== undefined || performance.now() >= end) return answer
    await sleep(everyMs, undefined, { signal })
  }
}
