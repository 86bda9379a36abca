import { z } from 'zod'
import { READ_RESULT } from '../../../fixtures/sites/engines/cases.ts'
import type { EnginesWorld } from '../../../fixtures/sites/engines/world.ts'
import { cdpClients, type ClientPage } from '../../../setup/browsers/cdp-clients.ts'
import { closeQuietly } from '../../../setup/browsers/use.ts'
import type { Workbench } from '../workbench.ts'

const CONNECT_TIMEOUT_MS = 60_000

interface Workflow {
  path: string
  run(page: ClientPage, bench: Workbench): Promise<unknown>
  /** Turns what `run` gave into what is compared, once the clock has stopped. */
  describe?(result: unknown): Promise<unknown>
  expected: unknown
}

/** The same short workflows for every client. */
export function workflowsOn({ cases }: EnginesWorld): Record<string, Workflow> {
  return {
    navigate: { path: 'static-html', run: (page) => page.evaluate('document.title'), expected: 'Parts | Engine Works' },
    script: {
      path: 'xhr-fetch',
      run: (page, bench) => bench.observe(page, READ_RESULT),
      expected: cases.find(({ id }) => id === 'xhr-fetch')?.expected,
    },
    input: {
      path: 'reading-list',
      async run(page, bench) {
        await page.type('input', 'An atlas')
        await page.click('button')
        return bench.observe(page, "document.querySelector('main li')?.textContent")
      },
      expected: 'An atlas',
    },
    screenshot: {
      path: 'static-html',
      run: (page) => page.screenshot(),
      async describe(image) {
        const { default: sharp } = await import('sharp')
        const { channels } = await sharp(z.instanceof(Uint8Array).parse(image)).stats()
        return channels.some(({ min, max }) => max - min > 100) ? 'a picture' : 'one flat colour'
      },
      expected: 'a picture',
    },
  }
}

export async function throughClients(bench: Workbench): Promise<void> {
  const { world } = bench.job
  const endpoint = await bench.serveCdp()
  for (const [client, open] of Object.entries(cdpClients)) {
    // A client that cannot connect fails each of its workflows, and costs the other clients nothing.
    const opened = bench.inTime(open(endpoint), CONNECT_TIMEOUT_MS)
    await opened.catch(() => {})
    for (const [key, { path, run, describe }] of Object.entries(workflowsOn(world))) {
      await bench.attempt({ case: `${client} ${key}`, key: `client ${key}` }, {}, async (untimed) => {
        const page = await opened
        await bench.inTime(page.goto(bench.url(path)))
        const result = await bench.inTime(run(page, bench))
        return describe ? untimed(() => describe(result)) : result
      })
    }
    await opened.then(closeQuietly, () => {})
  }
}
