import type { View } from '../fixtures/playbook/view.ts'
import { Driver } from '../setup/dialects/driver.ts'
import { now } from '../setup/base/clock.ts'
import type { Scope } from '../setup/process/scope.ts'
import type { Dialect } from '../setup/dialects/dialect.ts'
import { type MadeCall, openStack, type OpenStack, verbsOf } from '../setup/dialects/open.ts'
import { poll } from '../setup/base/poll.ts'
import { closeLeftovers } from '../setup/stacks/leftovers.ts'
import { isCliLaunch } from '../setup/witnesses/tap/connection.ts'
import type { DrivenStack, Rig } from './rig.ts'
import type { Stopwatch } from './stopwatch.ts'

const PATIENCE_MS = 5000
const NO_SERVER = 'a command line has no server to connect to. Each of its calls holds its own start'

export interface StartedStack extends OpenStack {
  dialect: Dialect | undefined
  close(): Promise<void>
}

/** Starts a stack and times its handshake and its tool list. No tap stands between, as it would add a process of its own. */
export async function startStack(
  { stack, dialect }: DrivenStack,
  scope: Scope,
  watch: Stopwatch,
  { signal }: Rig,
): Promise<StartedStack> {
  const opened = Promise.withResolvers<StartedStack>()
  const released = Promise.withResolvers<void>()
  const close = (): Promise<void> => {
    released.resolve()
    return used
  }
  const used: Promise<void> = stack.use(scope, async (connection) => {
    const made: MadeCall[] = []
    const onSuccess = stack.closingCalls && ((call: MadeCall) => void made.push(call))
    const startedAt = now()
    const open = await watch.untimed('handshake', () => openStack({ connection, dialect, scope, signal, onSuccess }))
    if (isCliLaunch(connection)) Object.assign(watch.attempt.unable, { handshake: NO_SERVER, tool_list: NO_SERVER })
    else {
      watch.note('handshake', open.client.handshakeAt - startedAt)
      watch.note('tool_list', now() - open.client.handshakeAt)
    }
    opened.resolve({ ...open, dialect, close })
    await released.promise
    await open.client.close()
    await closeLeftovers(stack.closingCalls?.(made) ?? [], connection, scope)
  })
  used.catch(opened.reject)
  return opened.promise
}

export function driverOf(open: OpenStack): Driver {
  return new Driver(verbsOf(open))
}

/** Opens a page and has it in hand, which is the least that an agent does with one. */
export async function look(driver: Driver, url: string, text: string): Promise<void> {
  await driver.open(url)
  await untilShown(driver, text)
}

/** Reads the page until it shows the text, which as a rule is at once. */
export async function untilShown(driver: Driver, text: string): Promise<void> {
  let view: View | undefined
  const isShown = async (): Promise<true | undefined> => {
    view = await (view ? driver.reread() : driver.read())
    return view.text.includes(text) || undefined
  }
  await poll(isShown, { timeoutMs: PATIENCE_MS })
  expectText(await driver.read(), text)
}

export function expectText(view: View, text: string): void {
  if (!view.text.includes(text))
    throw new Error(`expected the page to show "${text}", and it showed "${view.text.slice(0, 100)}"`)
}
