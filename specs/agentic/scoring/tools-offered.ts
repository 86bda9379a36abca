import type { RunDetail } from '../../../reporters/agentic/record.ts'
import { isOfferedAs } from '../../../setup/witnesses/gateway/delivery.ts'
import { protocols } from '../../../setup/witnesses/gateway/protocols/table.ts'
import type { RecordedTurn } from '../../../setup/witnesses/gateway/record.ts'
import { loadableIn } from '../../../setup/witnesses/gateway/tool-search.ts'
import type { Json } from '../../../setup/base/loose-json.ts'
import type { Stop } from '../../../setup/witnesses/stop.ts'

type Offered = RunDetail['tools_offered']

/** What a CLI cannot be made to hide, and is no way to the web: it reads the stack's resources or a local image, or loads a tool. */
const HARMLESS =
  /^((list|read)_mcp_resource\w*|(List|Read)McpResource\w*|view_image|ToolSearch|DeferredToolPlaceholder)$/

/** With these an agent runs a command line and reads its files. */
const SHELL = /^(Bash|exec_command|shell(_command)?)$/
const BESIDE_SHELL = /^(Read|Skill|write_stdin)$/

/** `catalogue` is what the stack listed when it was probed, and `listed` what it listed last in this cell. */
export function toolsOffered(turns: RecordedTurn[], catalogue: Json[], listed: Json[], hasShell = false): Offered {
  const namesIn = ({ protocol, fields }: RecordedTurn): string[] =>
    protocols[protocol].tools(fields).map(({ name }) => name)
  const [first] = turns
  if (!first) return null
  const protocol = protocols[first.protocol]
  const atStart = [...namesIn(first), ...loadableIn(protocol, protocol.tools(first.fields), first.messages)]
  const planned = catalogue.map(({ name }) => String(name))
  if (hasShell) {
    const missing = atStart.some((name) => SHELL.test(name)) ? [] : planned
    const other = [...new Set(turns.flatMap(namesIn))].filter((name) => !SHELL.test(name) && !BESIDE_SHELL.test(name))
    return { stack: planned.length - missing.length, missing, other }
  }
  const own = [...planned, ...listed.map(({ name }) => String(name))]
  const missing = planned.filter((tool) => !atStart.some((name) => isOfferedAs(tool, name)))
  const other = [...new Set(turns.flatMap(namesIn))].filter((name) => !own.some((tool) => isOfferedAs(tool, name)))
  return { stack: planned.length - missing.length, missing, other }
}

/** Such a cell measured something else than its stack. `ownTools` are those that a user's agent has declared. */
export function unfairOffer(offered: Offered, ownTools?: string[]): Stop | null {
  const foreign = offered?.other.filter((name) => !HARMLESS.test(name) && !ownTools?.includes(name)) ?? []
  const stop = (reason: string, problem: string, tools: string[]): Stop => ({
    outcome: 'harness_error',
    reason,
    detail: `${problem}: ${tools.slice(0, 5).join(', ')}${tools.length > 5 ? ` and ${tools.length - 5} more` : ''}`,
  })
  if (offered?.missing.length)
    return stop('tools_missing', "the model was not offered these of the stack's tools", offered.missing)
  const fix = ownTools ? " (list those that cannot reach the web in the agent's ownTools)" : ''
  return foreign.length > 0
    ? stop('other_tools', `the model was offered tools that are not the stack's${fix}`, foreign)
    : null
}
