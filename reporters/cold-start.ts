import { ENGINE_ADDRESS } from '../setup/stacks/engine.ts'
import type { Probe } from '../setup/stacks/probe.ts'

const ATTACHES = /\bwss?:\/\/|(?<![a-z])cdp(?![a-z])|browser-?url|ws-?endpoint|OWL_API_ENDPOINT/i

/** Whether each cell's time holds the start of a server and of its browser. */
function paysColdStart({ launch }: Pick<Probe, 'launch'>): boolean {
  if (!launch) return true
  if ('url' in launch) return false
  if (JSON.stringify(launch).includes(ENGINE_ADDRESS)) return true
  const flags = (launch.args ?? []).filter((arg) => /^-|:\/\//.test(arg)).map((arg) => arg.replace(/=(?!wss?:).*/, ''))
  return !ATTACHES.test([...flags, ...Object.keys(launch.env ?? {})].join(' '))
}

/** Whether two stacks have as much to start, so that their times can be set against each other. */
export function startAlike(
  one: Pick<Probe, 'launch' | 'transport'>,
  other: Pick<Probe, 'launch' | 'transport'>,
): boolean {
  return one.transport === other.transport && paysColdStart(one) === paysColdStart(other)
}
