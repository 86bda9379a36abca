import type { BrowserDefinition } from '../../setup/browsers/browser.ts'
import { selectBrowsers } from '../../setup/config/browser-selection.ts'
import { fetchCommands, knownBrowsers } from '../../setup/config/known-browsers.ts'
import type { Settings } from '../../setup/config/load.ts'
import { unknownChoice } from '../../setup/base/usage-error.ts'

/** Chromium, its headless shell and Firefox. */
const DEFAULT_ENGINES = ['playwright', 'headless-shell', 'firefox']

export function selectEngines(settings: Settings): BrowserDefinition[] {
  const { gate } = settings
  const engines = selectBrowsers(settings, [...DEFAULT_ENGINES, ...(gate ? [gate] : [])], fetchCommands(settings))
  const ids = engines.map(({ id }) => id)
  if (gate && !ids.includes(gate)) throw unknownChoice('WIREBENCH_GATE (--gate)', gate, ids)
  // A gate whose browser was skipped must not pass.
  return engines.map((engine) => (engine.id === gate ? { ...engine, configured: true } : engine))
}

/** Any browser, selected or not. The baseline is the only one whose id nothing else has checked. */
export function browserNamed(id: string, settings: Settings): BrowserDefinition {
  const known = knownBrowsers(settings, fetchCommands(settings))
  const found = known.find((definition) => definition.id === id)
  if (!found)
    throw unknownChoice(
      'WIREBENCH_BASELINE_BROWSER (--baseline-browser)',
      id,
      known.map((definition) => definition.id),
    )
  return found
}
