import { type Json, objectOf, objectsOf, stringOf } from '../../base/loose-json.ts'
import { MAX_NAME_LENGTH, shortName } from './delivery.ts'

export type FlattenMode = 'namespace' | 'qualified' | 'dotted' | 'plain'

interface Member {
  namespace: string
  name: string
}

export interface Flattened {
  request: Json
  /** Puts an event of the reply into the form that the agent gets. */
  restore(event: Json): Json
}

/** Codex's router accepts only the first. The others are there to reproduce its failures. */
const ENCODINGS: Record<FlattenMode, (member: Member) => Json> = {
  namespace: ({ namespace, name }) => ({ namespace, name }),
  qualified: (member) => ({ name: qualified(member) }),
  dotted: ({ namespace, name }) => ({ name: `${namespace}.${name}` }),
  plain: ({ name }) => ({ name }),
}

/** Codex wraps a server's tools in one `namespace` tool, which local servers ignore or reject. This unwraps them. */
export function flatten(request: Json, mode: FlattenMode): Flattened {
  const namespaces = objectsOf(request.tools).filter(({ type }) => type === 'namespace')
  if (namespaces.length === 0) return { request, restore: (event) => event }

  const members: Member[] = []
  const tools = objectsOf(request.tools).flatMap((tool) => {
    if (tool.type !== 'namespace') return [tool]
    return objectsOf(tool.tools).map((inner) => {
      const member = { namespace: stringOf(tool.name), name: stringOf(inner.name) }
      members.push(member)
      return { ...inner, name: qualified(member) }
    })
  })
  const input = objectsOf(request.input).map((item) => {
    const { namespace, ...rest } = item
    if (namespace === undefined) return item
    return namespace
      ? { ...rest, name: qualified({ namespace: stringOf(namespace), name: stringOf(item.name) }) }
      : rest
  })
  // A namespace's description is where Codex puts the server's instructions.
  const descriptions = namespaces.map(({ description }) => stringOf(description))
  const instructions = [stringOf(request.instructions), ...descriptions].filter(Boolean).join('\n\n')

  const encode = (item: Json): Json => {
    const member = item.type === 'function_call' && members.find((candidate) => isCalled(candidate, item.name))
    return member ? { ...item, ...ENCODINGS[mode](member) } : item
  }
  return {
    request: { ...request, instructions, tools, input },
    restore(event) {
      const response = objectOf(event.response)
      if (event.item) return { ...event, item: encode(objectOf(event.item)) }
      return response.output
        ? { ...event, response: { ...response, output: objectsOf(response.output).map(encode) } }
        : event
    },
  }
}

function qualified({ namespace, name }: Member): string {
  const whole = `${namespace.replace(/__$/, '')}__${name}`
  return whole.length > MAX_NAME_LENGTH ? shortName(name) : whole
}

/** Ollama answers with dotted names. */
function isCalled(member: Member, name: unknown): boolean {
  return name === qualified(member) || name === `${member.namespace}.${member.name}`
}
