import { Stuck } from '../../fixtures/playbook/stuck.ts'
import type { Json } from '../base/loose-json.ts'
import { rewinding } from './code/rewind.ts'
import type { Dialect, Session, Verbs } from './dialect.ts'
import type { CompiledDialect } from './learning/compile.ts'
import { Unsupported } from './session.ts'
import type { Stop } from '../witnesses/stop.ts'
import type { Playbook } from '../../fixtures/playbook/page.ts'
import { Driver, type DriverOptions } from './driver.ts'

const NOT_LEARNED = { outcome: 'harness_error', reason: 'not_learned' } as const

/** What the scripted agents and the scripted model play. */
export interface Script {
  url: string
  playbook: Playbook
  dialect: Dialect | CompiledDialect
  /** The stack's tools as the probe found them, for an agent that shows a schema only when it is asked to. */
  catalogue?: Json[] | null
}

/** Plays a script over a session, and gives the reply that an agent would. */
export async function play(
  { url, playbook, dialect }: Script,
  session: Session,
  options?: DriverOptions,
): Promise<{ reply: string; stop: Stop | null }> {
  const blame = 'blame' in dialect ? dialect.blame(session) : undefined
  const verbs = dialect.verbs(blame?.session ?? session, { holdsSteps: true })
  const run = async (given: Verbs): Promise<string> => {
    const page = new Driver(given, { ...options, looksPastFailedOpen: true })
    await page.open(url)
    const answer = await playbook(page)
    await given.sendHeld?.()
    return answer
  }
  try {
    const reply = `ANSWER: ${await (verbs.sendHeld ? rewinding(verbs, run) : run(verbs))}`
    return { reply, stop: blame?.makeshift ? { ...NOT_LEARNED, detail: blame.makeshift, if_wrong: true } : null }
  } catch (error) {
    if (!(error instanceof Stuck || error instanceof Unsupported)) throw error
    // The stop keeps a playbook that merely failed from passing a task whose right answer is to decline.
    const why = blame?.isOurs(error)
      ? NOT_LEARNED
      : error instanceof Stuck
        ? ({ outcome: 'gave_up', reason: 'playbook_stuck' } as const)
        : ({ outcome: 'blocked', reason: 'unsupported' } as const)
    return {
      reply: `I could not go on: ${error.message}\nANSWER: NOT AVAILABLE`,
      stop: { ...why, detail: error.message },
    }
  }
}
