import type { Conversation } from '../witnesses/tap/conversation.ts'
import { EVERY_TOOL, type Surface } from '../witnesses/tap/surface.ts'

/** What a variant asks for that its server cannot give, so that it would measure something else than it says. */
export function surfaceProblem(
  { tools, descriptions = {}, instructions }: Surface,
  shown: string[],
  events: Conversation['events'],
): string | undefined {
  const lists = events.filter((event) => event.kind === 'tools-set')
  const had = new Set([...shown, ...lists.flatMap(({ hidden }) => hidden)])
  const described = Object.keys(descriptions).filter((name) => name !== EVERY_TOOL)
  for (const [field, names] of Object.entries({ tools: tools ?? [], descriptions: described })) {
    const unknown = names.filter((name) => !had.has(name)).map((name) => `"${name}"`)
    if (unknown.length > 0)
      return `has ${unknown.join(' and ')} in "${field}", which its server does not list. Choose from: ${[...had].join(', ')}`
  }

  const reworded = lists.flatMap((list) => list.reworded)
  for (const [name, rewording] of Object.entries(descriptions)) {
    const isUncut = name === EVERY_TOOL ? reworded.every((tool) => described.includes(tool)) : !reworded.includes(name)
    if (typeof rewording !== 'string' && isUncut && (name === EVERY_TOOL || shown.includes(name)))
      return notFound(name === EVERY_TOOL ? 'its descriptions' : `the description of ${name}`, rewording.cutAt)
  }
  const isCut = events.some((event) => event.kind === 'instructions-set' && event.changed)
  return typeof instructions === 'object' && !isCut
    ? notFound("its server's instructions", instructions.cutAt)
    : undefined
}

function notFound(where: string, cutAt: string): string {
  return `cuts ${where} at ${JSON.stringify(cutAt)}, which is not there. Give a text that is`
}
