import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { type Interaction, type Nearby, READ_NOTES } from '../../../fixtures/sites/engines/interactions.ts'
import { poll } from '../../../setup/base/poll.ts'
import { messageOf } from '../../../setup/base/usage-error.ts'
import { type BarePage, openBarePage } from '../../../setup/browsers/bare-page.ts'
import { closeQuietly } from '../../../setup/browsers/use.ts'
import { LAUNCH_TIMEOUT_MS, type Workbench } from '../workbench.ts'

/** Each case has a connection and a page of its own, through no library. */
export async function interact(bench: Workbench): Promise<void> {
  const { cell, world, scope } = bench.job
  const { WebSocketServer } = await import('ws')
  const echo = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  echo.on('connection', (socket) => {
    socket.on('message', (data: Buffer) => socket.send(data.toString().toUpperCase())).on('error', () => {})
  })
  try {
    await once(echo, 'listening')
    const nearby = { folder: scope.work, socket: `ws://127.0.0.1:${(echo.address() as AddressInfo).port}/` }
    const endpoint = await bench.serveCdp()
    for (const each of world.interactions.filter(({ id }) => cell.cases.includes(id))) {
      const opened = bench.inTime(openBarePage(endpoint), LAUNCH_TIMEOUT_MS)
      await opened.catch(() => {})
      await bench.attempt({ case: each.id }, {}, async () => play(each, await opened, nearby, bench))
      await opened.then(closeQuietly, () => {})
    }
  } finally {
    for (const socket of echo.clients) socket.terminate()
    echo.close()
  }
}

/** Gives the expected value as soon as it shows, or else the last that was read. */
async function play(each: Interaction, page: BarePage, nearby: Nearby, bench: Workbench): Promise<unknown> {
  await bench.inTime(page.goto(bench.url(`interaction/${each.id}`)))
  if (each.act) await bench.inTime(each.act(page, nearby))
  let last: unknown
  const ask = async (): Promise<true | undefined> => {
    // A page that is being replaced may throw meanwhile.
    last = await bench.inTime(each.read?.(page, nearby) ?? page.evaluate(READ_NOTES)).catch(messageOf)
    return last === each.expected || undefined
  }
  await poll(ask, { timeoutMs: bench.reactionMs, signal: bench.job.signal })
  return last
}
