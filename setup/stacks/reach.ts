import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import type { FixtureServer } from '../../fixtures/server.ts'
import type { Dialect, Session, ToolInfo } from '../dialects/dialect.ts'
import { offersOf } from '../dialects/learning/offers.ts'
import { type Reach, watchVisit } from '../witnesses/reach.ts'
import type { StackDefinition } from './stack.ts'

const PAGE_WITH_NO_NETWORK = 'data:text/html,<title>wirebench</title>'

/** The browser's error page for a failed visit may come late, and cut the next visit short. This lets both end. */
const SETTLE_MS = 1500

type Visitor = { session: Session; dialect: Dialect | undefined } & Pick<StackDefinition, 'visit'>

export function unknownReach(reach_detail: string): Reach {
  return { reaches_site: null, reach_detail, user_agent: null, viewport: null }
}

/** Has a stack open one page of the fixture site, and says what the site saw. Throws if it can open no page at all. */
export async function checkReach(visitor: Visitor, server: FixtureServer, settleMs = SETTLE_MS): Promise<Reach> {
  const { dialect, visit } = visitor
  const open = openerOf(visitor)
  if (!open) return unknownReach('it has no dialect, and no tool that plainly opens a URL')

  const { seen, failure } = await watchVisit(open, server)
  if (seen.reaches_site) return seen
  if (failure ? await blamesNetwork(open, settleMs) : dialect || visit) {
    return { ...seen, reach_detail: `its browser did not reach ${server.origin}${failure ? ` (${failure})` : ''}` }
  }
  if (dialect) throw new Error(`it could not open a page: ${failure}`)
  // Without a dialect the call was a guess, and the guess may be what failed.
  return unknownReach(`it has no dialect, and ${failure ?? 'the tool that seems to open pages fetched nothing'}`)
}

/** The network is at fault if the stack opens a page that needs none, or if the site kept it waiting until our deadline. */
function blamesNetwork(open: (url: string) => Promise<unknown>, settleMs: number): Promise<boolean> {
  const opened = open(PAGE_WITH_NO_NETWORK).catch(() => sleep(settleMs).then(() => open(PAGE_WITH_NO_NETWORK)))
  return opened.then(
    () => true,
    (error: unknown) =>
      error instanceof Error && error.cause instanceof DOMException && error.cause.name === 'TimeoutError',
  )
}

/** How a stack opens a page: by its dialect, by its own `visit`, or by a tool that plainly does so. */
function openerOf({ session, dialect, visit }: Visitor): ((url: string) => Promise<unknown>) | undefined {
  // A stack's own visit closes what it opened, which a learned dialect does not.
  if (dialect && !(visit && 'learned' in dialect)) return (url) => dialect.verbs(session).open(url)
  if (visit) return (url) => visit(session, url)
  const tool = session.tools.find(opensPages)
  return tool && ((url) => session.call(tool.name, { url }))
}

export function opensPages(tool: ToolInfo): boolean {
  const { name, inputSchema } = tool
  const { required = [] } = z.object({ required: z.array(z.string()).optional() }).safeParse(inputSchema).data ?? {}
  const takesUrlAlone = 'url' in (inputSchema.properties ?? {}) && required.every((key) => key === 'url')
  return takesUrlAlone && /navigate|open|go_?to|visit/i.test(name) && offersOf([tool]).length > 0
}
