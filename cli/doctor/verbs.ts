import type { FixtureServer } from '../../fixtures/server.ts'
import type { Site } from '../../fixtures/site.ts'
import { Driver } from '../../setup/dialects/driver.ts'
import type { Settings } from '../../setup/config/load.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import { deadlineIn, untilAborted } from '../../setup/base/clock.ts'
import { poll } from '../../setup/base/poll.ts'
import { withScope } from '../../setup/process/scope.ts'
import type { Dialect, Verbs } from '../../setup/dialects/dialect.ts'
import { Unsupported } from '../../setup/dialects/session.ts'
import type { Stack } from '../../setup/stacks/stack.ts'
import { withTap } from '../../setup/stacks/tapped.ts'
import { withOpenStack, verbsOf } from '../../setup/dialects/open.ts'
import { type Breach, breachesOf, CONTRACT_HTML } from './contract.ts'
import { type Trial, trials, UPLOAD } from './trials.ts'

const SITE_ID = 'doctor'
const GRACE_MS = 2000

export interface VerbResults {
  working: string[]
  broken: { verb: string; problem: string; fix: string }[]
  missing: string[]
  /** The dialect has these, but not all that their trial needs: a `fill` may type and yet choose no option. */
  limited: { verb: string; problem: string }[]
  /** Of the node contract. Unset if the page could not be read at all. */
  breaches?: Breach[]
}

/** Tries each verb of a dialect on the fixture site. After a failure the stack starts afresh, so that one causes no other. */
export async function tryVerbs(
  stack: Stack,
  { dialect, byFullPath }: { dialect: Dialect; byFullPath: boolean },
  server: FixtureServer,
  settings: Settings,
): Promise<VerbResults> {
  const results: VerbResults = { working: [], broken: [], missing: [], limited: [] }
  const heard = serve(server.mount(SITE_ID))
  const queue = [...trials]
  const deadline = (): AbortSignal => deadlineIn(settings.probeTimeout)

  const untilOneFails = async (verbs: Verbs): Promise<void> => {
    const page = new Driver(verbs)
    for (let trial = queue.shift(); trial; trial = queue.shift()) {
      const { verb, fix } = trial
      if (!verbs[verb]) {
        results.missing.push(verb)
        continue
      }
      try {
        heard.length = 0
        await untilAborted(page.open(`${server.origin}/${SITE_ID}/${verb}`), deadline())
        await untilAborted(attempt(trial, page, verbs, heard), deadline())
        if (verb === 'read') {
          await untilAborted(page.open(`${server.origin}/${SITE_ID}/contract`), deadline())
          results.breaches = breachesOf(await untilAborted(verbs.read(), deadline()), verbs)
        }
        results.working.push(verb)
      } catch (error) {
        if (error instanceof Unsupported) {
          results.limited.push({ verb, problem: error.message })
          // It may have left a dialog open.
          if (verb !== 'answerDialog') continue
        } else results.broken.push({ verb, problem: messageOf(error), fix })
        return
      }
    }
  }

  try {
    while (queue.length > 0) {
      await withScope((scope) => {
        const whole = deadlineIn(settings.probeTimeout * trials.length)
        return withTap(
          stack,
          scope,
          ({ connection }) =>
            withOpenStack({ connection, dialect, scope, signal: whole }, (open) => untilOneFails(verbsOf(open))),
          { files: { [UPLOAD.name]: UPLOAD.content }, byFullPath },
        )
      })
    }
    return results
  } finally {
    server.unmount(SITE_ID)
  }
}

async function attempt(trial: Trial, page: Driver, verbs: Verbs, heard: string[]): Promise<void> {
  const shown = await trial.play(page, verbs)
  if (typeof shown === 'string') {
    if (shown.replaceAll(/\s+/g, ' ').includes(trial.proof)) return
    throw new Error(`expected "${trial.proof}", and it showed ${JSON.stringify(shown.slice(0, 200))}`)
  }
  if (await poll(() => heard.find((text) => text.includes(trial.proof)), { timeoutMs: GRACE_MS })) return
  throw new Error(`expected "${trial.proof}", and the site heard ${heard.length > 0 ? `"${heard.at(-1)}"` : 'nothing'}`)
}

/** Gives the list to which the site adds all that the pages tell it. */
function serve({ app }: Site): string[] {
  const heard: string[] = []
  const page = (body: string): string =>
    `<!doctype html><html><head><title>Trial</title><script>const tell = (text) => fetch('tell?' + text)</script></head><body><h1>Trial</h1>${body}</body></html>`
  app.get('/tell', (c) => {
    heard.push(new URL(c.req.url).search.slice(1).replaceAll('%20', ' '))
    return c.html(page('<p>Heard.</p>'))
  })
  app.get('/contract', (c) => c.html(page(CONTRACT_HTML)))
  for (const { verb, html } of trials) app.get(`/${verb}`, (c) => c.html(page(html)))
  return heard
}
