import { type Json, objectOf, objectsOf, parseJson, stringOf } from '../../base/loose-json.ts'
import type { TapEvent } from './frames.ts'

/** Stands for every tool that has no entry of its own. */
export const EVERY_TOOL = '*'

/** A new text, or the server's own up to where it first has `cutAt`. */
export type Rewording = string | { cutAt: string }

/** What an agent is shown of a server, where that is not all that the server says. */
export interface Surface {
  /** The only tools that are listed, and that can be called. */
  tools?: string[]
  /** By tool. */
  descriptions?: Record<string, Rewording>
  instructions?: Rewording
}

type Note = (event: TapEvent) => void

export function changesSurface({ tools, descriptions = {}, instructions }: Surface): boolean {
  return tools !== undefined || instructions !== undefined || Object.keys(descriptions).length > 0
}

/** A server's message or batch as the agent gets it. Nothing if that is as it came. */
export function shownMessage(text: string, surface: Surface, note: Note): string | undefined {
  // Inside a tool's text these quotes are escaped, so a page is not parsed for nothing.
  if (!text.includes('"tools"') && !text.includes('"capabilities"')) return undefined
  const parsed = parseJson(text)
  const messages = objectsOf([parsed].flat())
  const shown = messages.map((message) => {
    const result = shownResult(objectOf(message.result), surface, note)
    return result ? { ...message, result } : message
  })
  if (shown.every((message, index) => message === messages[index])) return undefined
  return JSON.stringify(Array.isArray(parsed) ? shown : shown[0])
}

/** A list or a greeting is known by its shape and not by its request's id, as over HTTP it may come on a later stream. */
export function shownResult(result: Json, surface: Surface, note: Note = () => {}): Json | undefined {
  if ('content' in result) return undefined
  if (Array.isArray(result.tools)) return { ...result, tools: shownTools(objectsOf(result.tools), surface, note) }
  if (!('capabilities' in result) || surface.instructions === undefined) return undefined
  const instructions = reworded(result.instructions, surface.instructions)
  note({ kind: 'instructions-set', changed: instructions !== (stringOf(result.instructions) || undefined) })
  return { ...result, instructions }
}

function shownTools(listed: Json[], { tools, descriptions = {} }: Surface, note: Note): Json[] {
  const rewordings = new Map(Object.entries(descriptions))
  const [hidden, changed]: [string[], string[]] = [[], []]
  const shown = listed.flatMap((tool): Json[] => {
    const name = stringOf(tool.name)
    if (tools && !tools.includes(name)) {
      hidden.push(name)
      return []
    }
    const rewording = rewordings.get(name) ?? rewordings.get(EVERY_TOOL)
    if (rewording === undefined) return [tool]
    const description = reworded(tool.description, rewording)
    if (description !== (stringOf(tool.description) || undefined)) changed.push(name)
    return [{ ...tool, description }]
  })
  note({ kind: 'tools-set', hidden, reworded: changed })
  return shown
}

/** An empty text is left out. */
export function reworded(given: unknown, rewording: Rewording): string | undefined {
  if (typeof rewording === 'string') return rewording || undefined
  const [head = '', ...rest] = stringOf(given).split(rewording.cutAt)
  return (rest.length > 0 ? head.trimEnd() : head) || undefined
}
