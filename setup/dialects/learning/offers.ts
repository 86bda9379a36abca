import { type Json, objectOf, objectsOf, stringOf } from '../../base/loose-json.ts'
import { isOffLimits } from './off-limits.ts'
import { ACTIONS, wordsOf } from './words.ts'

export interface Parameter {
  key: string
  /** Its name, as lower-case words. */
  name: string
  about: string
  type: string
  isRequired: boolean
  choices: string[]
  schema: Json
  /** Of an object, or of the objects in a list. */
  members: Parameter[]
}

/** One thing that a server offers to do: a tool, or one action of a tool that has several. */
export interface Offer {
  tool: string
  /** As lower-case words, without what all the server's names start with. */
  name: string
  /** For one action of a tool, the tool's name. */
  family: string
  description: string
  /** The first sentence of its description. */
  summary: string
  /** All that it says of itself and of its parameters. */
  about: string
  fixed: Json
  parameters: Parameter[]
}

export interface ListedTool {
  name: string
  description?: string
  inputSchema: unknown
}

/** What may be tried of a server's tools. Nothing else is ever called. */
export function offersOf(tools: ListedTool[]): Offer[] {
  const prefix = sharedStart(tools.map(({ name }) => wordsOf(name).split(' ')))
  const keysOf = ({ inputSchema }: ListedTool): string[] => Object.keys(objectOf(objectOf(inputSchema).properties))
  // An option that every tool has is about the server, and not about what the tool does.
  const isGeneral = ({ key, isRequired }: Parameter): boolean =>
    !isRequired && tools.length > 4 && !/headless/i.test(key) && tools.every((tool) => keysOf(tool).includes(key))
  return tools.flatMap(({ name: tool, description = '', inputSchema }) => {
    const root = objectOf(inputSchema)
    const parameters = parametersOf(root, root, 2).filter((parameter) => !isGeneral(parameter))
    const told = description.trim().toLowerCase()
    const whole: Offer = {
      tool,
      name: wordsOf(tool).split(' ').slice(prefix).join(' '),
      family: '',
      description: told,
      summary: told.split(/(?<!e\.g|i\.e)\.\s|\n/, 1).join(),
      about: [wordsOf(tool), told, ...parameters.map(({ name, about }) => `${name} ${about}`)].join('\n'),
      fixed: {},
      parameters,
    }
    if (runsOtherTools(parameters) || isOffLimits({ ...whole, name: wordsOf(tool) })) return []
    return actionsOf(whole).filter((offer) => !offer.family || !isOffLimits(offer))
  })
}

/** The server has a tool that runs others, which it does not list. So nothing is known of what it lacks. */
export function hidesTools(tools: ListedTool[]): boolean {
  return tools
    .map(({ inputSchema }) => objectOf(inputSchema))
    .some((root) => runsOtherTools(parametersOf(root, root, 0)))
}

function runsOtherTools(parameters: Parameter[]): boolean {
  return (
    parameters.some(({ name, type }) => type === 'string' && /^(tool|method|command|action)( name| id)?$/.test(name)) &&
    parameters.every(({ choices }) => choices.length === 0) &&
    parameters.some(
      ({ name, type }) => type === 'object' && /^(tool )?(arguments|args|params|parameters|input)$/.test(name),
    )
  )
}

function actionsOf(offer: Offer): Offer[] {
  const chooser = offer.parameters.find(
    ({ name, isRequired, choices }) =>
      (isRequired || /^(action|operation|op|command|method)$/.test(name)) &&
      !choices.some((choice) => /^(css|xpath)/i.test(choice)) &&
      choices.some((choice) => ACTIONS.test(wordsOf(choice))),
  )
  if (!chooser) return [offer]
  return chooser.choices.map((choice) => ({
    ...offer,
    name: wordsOf(choice),
    family: offer.name,
    fixed: { [chooser.key]: choice },
    parameters: offer.parameters.filter((parameter) => parameter !== chooser),
  }))
}

function parametersOf(object: Json, root: Json, levels: number): Parameter[] {
  const required: unknown[] = Array.isArray(object.required) ? object.required : []
  return Object.entries(objectOf(object.properties)).map(([key, value]) => {
    const schema = plain(objectOf(value), root)
    const type = [schema.type].flat().find((name) => name !== 'null')
    const choices: unknown[] = Array.isArray(schema.enum) ? schema.enum : [schema.const]
    const inner = type === 'array' ? plain(objectOf(schema.items), root) : schema
    return {
      key,
      name: wordsOf(key),
      about: stringOf(schema.description).toLowerCase(),
      type: type === 'integer' ? 'number' : stringOf(type) || 'string',
      isRequired: required.includes(key),
      choices: choices.filter((choice) => typeof choice === 'string'),
      schema,
      members: levels > 0 ? parametersOf(inner, root, levels - 1) : [],
    }
  })
}

/** A schema with its reference followed, and the first of its alternatives in their place. */
function plain(schema: Json, root: Json): Json {
  const first = objectsOf(schema.anyOf ?? schema.oneOf ?? schema.allOf).find(({ type }) => type !== 'null')
  const own = { ...first, ...schema }
  const path = stringOf(own.$ref).split('/').slice(1)
  return path.length > 0 ? { ...path.reduce((part, key) => objectOf(part[key]), root), ...own } : own
}

function sharedStart(names: string[][]): number {
  const [first = [], , third] = names
  if (!third) return 0
  return Math.max(
    0,
    first.findIndex((word, at) => names.some((name) => name[at] !== word || name.length === at + 1)),
  )
}
