import { TIMING_PAGES } from '../fixtures/sites/timing.ts'
import quote from '../fixtures/tasks/core/quote-form-submit.ts'
import { play } from '../setup/dialects/play.ts'
import type { RunningBrowser } from '../setup/browsers/browser.ts'
import { closeQuietly } from '../setup/browsers/use.ts'
import type { Unit } from './plan-schema.ts'
import type { Scope } from '../setup/process/scope.ts'
import { NO_DIALECT } from '../setup/dialects/open.ts'
import type { SessionLog } from './evidence.ts'
import { driverOf, look, type StartedStack, startStack } from './open-stack.ts'
import { shareBrowser } from './shared-browser.ts'
import type { DrivenStack, Rig } from './rig.ts'
import type { Stopwatch } from './stopwatch.ts'
import { Visit } from './visit.ts'

type Task = (watch: Stopwatch) => Promise<void>
type Closable = { close(): Promise<void> }

/** Starts one session, puts what must be closed in `open`, and gives its task. */
type Start = (scope: Scope, watch: Stopwatch, open: Closable[]) => Promise<Task>

/** One user of an arm. It stays open after its tasks, so that the sampler still finds it. */
export class BenchSession {
  readonly log: SessionLog
  #rig: Rig
  #open: Closable[] = []
  #task: Task | undefined

  constructor(rig: Rig, plannedTasks: number) {
    this.#rig = rig
    this.log = { start: rig.stopwatch().attempt, tasks: [], planned_tasks: plannedTasks }
  }

  async start(start: Start, scope: Scope): Promise<void> {
    this.log.start = await this.#rig
      .stopwatch()
      .run(async (watch) => (this.#task = await start(scope, watch, this.#open)))
  }

  async work(tasks: number = this.log.planned_tasks): Promise<void> {
    for (let done = 0; this.#task && done < tasks; done++)
      this.log.tasks.push(await this.#rig.stopwatch().run(this.#task))
  }

  async close(): Promise<void> {
    for (const open of this.#open) await closeQuietly(open)
  }
}

/** Lends `work` the way to start an arm's sessions, and the scopes of whatever they share. */
export async function withSessions<Value>(
  { unit, arm }: { unit: Unit; arm: string },
  rig: Rig,
  work: (start: Start, shared: Scope[]) => Promise<Value>,
): Promise<Value> {
  if (unit === 'stack') return work(stackSession(await rig.stack(arm), rig), [])
  const browser = await rig.browser(arm)
  if (unit === 'context') {
    const { scope, running, close } = await shareBrowser(browser, rig)
    const start: Start = (_, watch, open) => watch.time('start', async () => pageSession(await running, open, rig))
    return work(start, [scope]).finally(close)
  }
  const start: Start = (scope, watch, open) =>
    watch.time('start', async () => {
      const running = await browser.launch(scope, { headful: rig.plan.headful })
      open.push(running)
      return pageSession(running, [], rig)
    })
  return work(start, [])
}

/** A command line's calls end too soon to be sampled, and may be most of its CPU time. */
export function samplingOf({ unit, arm }: { unit: Unit; arm: string }, { plan }: Rig): { withEndedChildren: boolean } {
  return { withEndedChildren: unit === 'stack' && plan.stacks?.find(({ id }) => id === arm)?.kind === 'cli' }
}

async function pageSession(running: RunningBrowser, open: Closable[], rig: Rig): Promise<Task> {
  const visit = new Visit(rig)
  const page = await running.newPage({ onEvent: visit.onEvent })
  open.push(page)
  return async (watch) => {
    await visit.run(page, watch)
    watch.sum('task', ['navigation', 'screenshot'])
  }
}

function stackSession(stack: DrivenStack, rig: Rig): Start {
  const { home } = TIMING_PAGES
  return async (scope, watch, open) => {
    const opened = await startStack(stack, scope, watch, rig)
    open.push(opened)
    await watch.time('first_page', () => look(driverOf(opened), rig.urlOf(home), home.text))
    watch.sum('start', ['handshake', 'tool_list', 'first_page'])
    return (taskWatch) => requestQuote(opened, taskWatch, rig)
  }
}

let mounted = 0

/** A task of the agentic suite, on a site of its own, so that no session can be credited with another's submission. */
async function requestQuote(
  { session, dialect }: StartedStack,
  watch: Stopwatch,
  { server, settings }: Rig,
): Promise<void> {
  const { playbook } = quote.question(settings.seed)
  if (!dialect || !playbook) throw new Error(NO_DIALECT)
  const world = quote.world(settings.seed, ++mounted)
  const site = server.mount(`${quote.id}-${mounted}`)
  world.serve?.(site)
  const script = {
    url: `${site.origin}${site.base}/`,
    playbook,
    dialect,
    toolNames: session.tools.map(({ name }) => name),
  }
  const { reply, stop } = await watch.time('task', () => play(script, session))
  watch.attempt.task = {
    rules: world.rules,
    facts: { reply, events: [...site.events], stops: stop ? [stop] : [], check: null },
  }
}
