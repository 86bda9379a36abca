const LARGE_RUN_CELLS = 1000

/** V8 lets its heap grow to four times what is in use. Steps that each read a large run would add up to that. */
export async function collectGarbage(cells: number): Promise<void> {
  if (cells < LARGE_RUN_CELLS) return
  const { Session } = await import('node:inspector/promises')
  const session = new Session()
  session.connect()
  await session.post('HeapProfiler.collectGarbage')
  session.disconnect()
}
