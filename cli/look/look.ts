import { messageOf, UsageError } from '../../setup/base/usage-error.ts'
import { withFixtureServer } from '../../setup/config/fixture-server.ts'
import type { Settings } from '../../setup/config/load.ts'
import { selectStacks } from '../../setup/config/stack-selection.ts'
import { dialectOf } from '../../setup/dialects/table.ts'
import { installStack } from '../../setup/stacks/install.ts'
import { probeStack, whyNoDialect } from '../../setup/stacks/probe.ts'
import { describePage } from './describe.ts'
import { readReference, type Reference } from './reference.ts'
import { type Looker, sight, type Sighting } from './sighting.ts'

type Print = (text: string) => void

/** Prints what each stack makes of each page. False if a page, or a stack that the user asked for, could not be seen. */
export async function look(
  { urls, full }: { urls: string[]; full: boolean },
  settings: Settings,
  print: Print,
): Promise<boolean> {
  const addresses = new Set(urls.map(addressOf))
  for (const url of addresses) settings.secrets.addFromUrl(url)
  const definitions = selectStacks(settings)
  let isWhole = true

  let lookers: Looker[] | undefined
  const probeAll = (): Promise<Looker[]> =>
    withFixtureServer(settings, async (server) => {
      const able: Looker[] = []
      for (const definition of definitions) {
        const probe = await probeStack(definition, settings, server, { skipsReach: true })
        const dialect = dialectOf(probe, settings)
        if (dialect) able.push({ probe, dialect, stack: await installStack(definition, settings) })
        else print(`Skipping ${probe.id}: ${probe.reason ?? whyNoDialect(probe)}.`)
        if (!dialect && probe.configured) isWhole = false
      }
      return able
    })

  for (const url of addresses) {
    let reference: Reference
    try {
      reference = await readReference(url, settings)
    } catch (error) {
      if (error instanceof UsageError) throw error
      const [cause] = messageOf(error)
        .replace('page.goto: ', '')
        .split(/\n| at http/)
      print(`${url} could not be opened: ${cause}. Check that it opens in a browser on this machine.`)
      isWhole = false
      continue
    }
    lookers ??= await probeAll()
    const sightings: Sighting[] = []
    for (const looker of lookers) sightings.push(await sight(looker, reference, settings))
    print(`\n${describePage(reference, sightings, full)}`)
    if (sightings.length === 0 || sightings.some((one) => 'failure' in one)) isWhole = false
  }
  return isWhole
}

/** As an address bar takes it. */
export function addressOf(given: string): string {
  const isLocal = /^(localhost|\d+(\.\d+){3}|\[.*\]|[\w.-]+(?=:\d))(:\d+)?([/?#]|$)/.test(given)
  const isHost = /^[\w-]+(\.[\w-]+)+([/?#]|$)/.test(given) && !/^[^/]+\.(html?|ya?ml|json|txt)$/.test(given)
  const url = URL.parse(isLocal ? `http://${given}` : isHost ? `https://${given}` : given)
  if (url && /^https?:$/.test(url.protocol)) return url.href
  throw new UsageError(
    `"${given}" is not a web address. Give one as in http://localhost:3000/orders, and serve a file over HTTP first.`,
  )
}
