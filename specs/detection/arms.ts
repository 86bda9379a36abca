import { z } from 'zod'
import type { BrowserProbe } from '../../setup/browsers/probe.ts'
import type { DetectionArm } from './plan-schema.ts'
import type { ToolInfo } from '../../setup/dialects/dialect.ts'
import type { Probe } from '../../setup/stacks/probe.ts'
import { opensPages } from '../../setup/stacks/reach.ts'

const CANNOT_OPEN = 'no dialect matches its tools, and none of them opens a page given only a "url"'

const toolsSchema = z.array(z.custom<ToolInfo>())

/** One arm, or one for each of its OS profiles. */
export function browserArms({ id, version, skipped, reason, configured, profiles }: BrowserProbe): DetectionArm[] {
  const arm = { id, kind: 'browser', source: id, profile: null, version, skipped, reason, configured } as const
  return profiles.length > 0 ? profiles.map((profile) => ({ ...arm, id: `${id}-${profile}`, profile })) : [arm]
}

/** `named` are the stacks that the user asked for by id. */
export function stackArm(stack: Probe, browsers: BrowserProbe[], named: string[] | undefined): DetectionArm {
  const { id, version, dialect, tools_catalog, reaches_site, reach_detail } = stack
  const canOpen = dialect !== null || toolsSchema.parse(tools_catalog ?? []).some(opensPages)
  const reason = stack.reason ?? (canOpen ? (reaches_site ? null : reach_detail) : CANNOT_OPEN)
  // One address sets up both a browser and its MCP server. If the server works and only we cannot drive it, the user has
  // nothing to mend, and the run is whole with the browser alone.
  const isCovered =
    reason === CANNOT_OPEN && browsers.some((browser) => browser.id === id && browser.remote) && !named?.includes(id)
  const configured = stack.configured && !isCovered
  return {
    id: `${stack.kind === 'cli' ? 'cli' : 'mcp'}-${id}`,
    kind: 'stack',
    source: id,
    profile: null,
    version,
    skipped: reason !== null,
    reason,
    configured,
  }
}
