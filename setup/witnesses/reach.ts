import { randomBytes } from 'node:crypto'
import { z } from 'zod'
import type { FixtureServer } from '../../fixtures/server.ts'
import { poll } from '../base/poll.ts'
import { messageOf } from '../base/usage-error.ts'

export const REACH_FIX =
  'Set AGENTIC_FIXTURE_HOST or AGENTIC_FIXTURE_BASE_URL to an address of this machine that it can reach'

/** Some servers answer before the page has loaded. */
const GRACE_MS = 3000

// The request is synchronous, so that it is over by the time that the page has loaded.
const PAGE = `<!doctype html><title>wirebench</title><p>This stack reaches the fixture site.</p><script>
const request = new XMLHttpRequest()
request.open('GET', 'viewport/' + innerWidth + 'x' + innerHeight, false)
request.send()
</script>`

export const reachSchema = z.object({
  reaches_site: z
    .boolean()
    .nullable()
    .describe('Whether it fetched a page of the fixture site. Null if that is unknown'),
  reach_detail: z.string().nullable().describe('Why reaches_site is not true'),
  user_agent: z.string().nullable().describe('As the site saw it'),
  viewport: z.string().nullable().describe("WxH as a page's script saw it. Null if no script ran"),
})

export type Reach = z.infer<typeof reachSchema>

/** Has `open` visit one page of the fixture site. Gives what the site saw, and why `open` failed if it did. */
export async function watchVisit(
  open: (url: string) => Promise<unknown>,
  server: FixtureServer,
): Promise<{ seen: Reach; failure: string | undefined }> {
  const id = `reach-${randomBytes(4).toString('hex')}`
  const seen: Reach = { reaches_site: false, reach_detail: null, user_agent: null, viewport: null }
  const { app } = server.mount(id)
  app.get('/', (c) => {
    Object.assign(seen, { reaches_site: true, user_agent: c.req.header('user-agent') ?? null })
    return c.html(PAGE)
  })
  app.get('/viewport/:size{\\d+x\\d+}', (c) => c.text((seen.viewport = c.req.param('size'))))
  let failure: string | undefined
  try {
    await open(`${server.origin}/${id}/`)
    const isDone = (): boolean => seen.viewport !== null || seen.user_agent?.startsWith('Mozilla') === false
    await poll(() => isDone() || undefined, { timeoutMs: GRACE_MS })
  } catch (error) {
    failure = messageOf(error).replaceAll(`${id}/`, '')
  } finally {
    server.unmount(id)
  }
  return { seen, failure }
}
