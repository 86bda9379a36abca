const LARGE_HEAP_BYTES = 200e6

/** V8 lets its heap grow to four times what is in use. Steps that each read a large run would add up to that. */
export async function collectGarbage(): Promise<void> {
  if (process.memoryUsage().heapUsed < LARGE_HEAP_BYTES) return
  const { Session } = await import('node:inspector/promises')
  const session = new Session()
  session.connect()
  await session.post('HeapProfiler.collectGarbage')
  session.disconnect()
}
