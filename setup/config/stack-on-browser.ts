import { unknownChoice, UsageError } from '../base/usage-error.ts'
import { probeBrowser } from '../browsers/probe.ts'
import type { Engine } from '../stacks/engine.ts'
import type { StackDefinition } from '../stacks/stack.ts'
import { knownBrowsers } from './known-browsers.ts'
import type { Settings } from './load.ts'

/** A browser is probed once for its version, however many cells start it. */
const engines = new WeakMap<Settings, Map<string, Promise<Engine>>>()

/** Such as `playwright+lightpanda`. */
export function stackOnBrowser(base: StackDefinition, browserId: string, settings: Settings): StackDefinition {
  const id = `${base.id}+${browserId}`
  const known = knownBrowsers(settings)
  const definition = known.find((browser) => browser.id === browserId)
  if (!definition)
    throw unknownChoice(
      `The browser of the stack "${id}"`,
      browserId,
      known.map((browser) => browser.id),
    )
  if (!base.takes?.cdp || base.engine)
    throw new UsageError(
      `The stack "${id}" cannot run, as ${base.id} takes no CDP address. Choose a stack that does, such as playwright, or write {cdp} in the args or env of yours.`,
    )

  const install = async (): Promise<Engine> => {
    const browser = await definition.install()
    const command = browser.cdpCommand?.bind(browser)
    if (!command)
      throw new Error(
        `wirebench cannot start ${browserId} over CDP. For a running browser, give a variant its "cdp" address`,
      )
    const { version, reason } = await probeBrowser(definition, settings)
    if (reason !== null) throw new Error(`${browserId} cannot run: ${reason}`)
    return { version, command }
  }
  const engine = (): Promise<Engine> => {
    const own = engines.get(settings) ?? new Map<string, Promise<Engine>>()
    const installed = own.get(browserId) ?? install()
    engines.set(settings, own.set(browserId, installed))
    return installed
  }
  return { ...base, id, remote: false, engine }
}
