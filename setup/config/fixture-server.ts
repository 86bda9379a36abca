import { networkInterfaces } from 'node:os'
import { type FixtureServer, startFixtureServer } from '../../fixtures/server.ts'
import type { Settings } from './load.ts'

/** Lends `work` a fixture server of its own. */
export async function withFixtureServer<Value>(
  settings: Settings,
  work: (server: FixtureServer) => Promise<Value>,
): Promise<Value> {
  const server = await fixtureServerFor(settings)
  try {
    return await work(server)
  } finally {
    await server.close()
  }
}

/** Starts the fixture site where the settings want it. Owl usually runs in another container, so it is given this machine's LAN address. */
export function fixtureServerFor({
  fixturePort,
  fixtureHost,
  fixtureBaseUrl,
  owlUrl,
  owlMcpUrl,
}: Settings): Promise<FixtureServer> {
  return startFixtureServer({
    port: fixturePort,
    baseUrl: fixtureBaseUrl,
    host: fixtureHost ?? (owlUrl || owlMcpUrl ? lanAddress() : undefined),
  })
}

function lanAddress(): string | undefined {
  const addresses = Object.values(networkInterfaces()).flatMap((entries) => entries ?? [])
  return addresses.find(({ family, internal }) => family === 'IPv4' && !internal)?.address
}
