import { objectOf } from '../../base/loose-json.ts'
import type { Script } from '../../dialects/play.ts'
import { isOfferedAs } from '../../witnesses/gateway/delivery.ts'
import type { OfferedTool } from '../../witnesses/gateway/protocols/protocol.ts'

/** Tools that are offered by name alone, each with the schema that loading it will show. */
export function unloadedTools(loadable: string[], offered: OfferedTool[], script: Script | null): OfferedTool[] {
  return [...new Set(loadable)]
    .filter((name) => !offered.some((tool) => tool.name === name))
    .map((name) => {
      const listed = script?.catalogue?.find((tool) => isOfferedAs(String(tool.name), name))
      return { name, description: '', parameters: objectOf(listed?.inputSchema) }
    })
}

/**
 * What to search for before a call, if its tool is not loaded. A model loads the tools that any task needs in one turn,
 * which are those that a dialect is known by, and each other tool when it finds that it needs it.
 */
export function queryBefore(name: string, unloaded: OfferedTool[], script: Script | null): string | undefined {
  const names = unloaded.map((tool) => tool.name)
  if (!names.includes(name)) return undefined
  const basic = names.filter((offered) => script?.dialect.tools.some((tool) => isOfferedAs(tool, offered)))
  return `select:${[...new Set([name, ...basic])].join()}`
}
