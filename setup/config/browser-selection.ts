import { unknownChoice } from '../base/usage-error.ts'
import type { BrowserDefinition } from '../browsers/browser.ts'
import { knownBrowsers } from './known-browsers.ts'
import type { Settings } from './load.ts'

/**
 * The browsers that the settings name, or else a suite's defaults and whatever the user has set up. `extra` are browsers
 * of that suite alone. Nothing is installed or started.
 */
export function selectBrowsers(
  settings: Settings,
  defaultIds: string[],
  extra: BrowserDefinition[] = [],
): BrowserDefinition[] {
  const known = knownBrowsers(settings, extra)
  const ids = known.map(({ id }) => id)
  const names = settings.browsers
  if (!names) return known.filter(({ id, configured }) => configured || defaultIds.includes(id))

  return names.flatMap((name) => {
    if (name === 'all') return known.filter(({ id }) => !names.includes(id))
    const definition = known.find(({ id }) => id === name)
    if (!definition) throw unknownChoice('WIREBENCH_BROWSERS (--browsers)', name, [...ids, 'all'])
    return { ...definition, configured: true }
  })
}
