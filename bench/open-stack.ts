import { setTimeout as sleep } from 'node:timers/promises'
import type { View } from '../fixtures/playbook/view.ts'
import { Driver } from '../setup/dialects/driver.ts'
import { now } from '../setup/base/clock.ts'
import type { Scope } from '../setup/process/scope.ts'
import { connect } from '../setup/dialects/client.ts'
import type { Dialect, Session } from '../setup/dialects/dialect.ts'
import { sessionOf } from '../setup/dialects/session.ts'
import { dialectFor } from '../setup/dialects/table.ts'
import type { Stack } from '../setup/stacks/stack.ts'
import type { Stage } from './stage.ts'
import type { Stopwatch } from './stopwatch.ts'

export const NO_DIALECT = 'no dialect matches its tools, so it cannot be driven without a model'

const PATIENCE_MS = 5000
const POLL_MS = 25

export interface OpenStack {
  session: Session
  dialect: Dialect | undefined
  close(): Promise<void>
}

/** Starts a stack and times its handshake and its tool list. No tap stands between, as it would add a process of its own. */
export async function openStack(
  stack: Stack,
  scope: Scope,
  watch: Stopwatch,
  { signal, settings }: Stage,
): Promise<OpenStack> {
  const opened = Promise.withResolvers<OpenStack>()
  const released = Promise.withResolvers<void>()
  const used = stack.use(scope, async (launch) => {
    const startedAt = now()
    const client = await watch.untimed('handshake', () => connect(launch, scope, signal))
    watch.note('handshake', client.handshakeAt - startedAt)
    watch.note('tool_list', now() - client.handshakeAt)
    opened.resolve({
      session: sessionOf(client),
      dialect: dialectFor(client.tools, settings),
      close: () => {
        released.resolve()
        return used
      },
    })
    await released.promise
    await client.close()
  })
  used.catch(opened.reject)
  return opened.promise
}

export function driverOf({ dialect, session }: OpenStack): Driver {
  if (!dialect) throw new Error(NO_DIALECT)
  return new Driver(dialect.verbs(session))
}

/** Opens a page and has it in hand, which is the least that an agent does with one. */
export async function look(driver: Driver, url: string, text: string): Promise<void> {
  await driver.open(url)
  await untilShown(driver, text)
}

/** Reads the page until it shows the text, which as a rule is at once. */
export async function untilShown(driver: Driver, text: string): Promise<void> {
  const deadline = now() + PATIENCE_MS
  let view = await driver.read()
  while (!view.text.includes(text) && now() < deadline) view = await sleep(POLL_MS).then(() => driver.reread())
  expectText(view, text)
}

export function expectText(view: View, text: string): void {
  if (!view.text.includes(text))
    throw new Error(`expected the page to show "${text}", and it showed "${view.text.slice(0, 100)}"`)
}
