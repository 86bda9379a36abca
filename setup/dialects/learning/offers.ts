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
  /** Those, and the members of any other shape that it may have. */
  alternatives: Parameter[]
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
  const forms = tools.flatMap((tool) => formsOf(objectOf(tool.inputSchema)).map((form) => ({ ...tool, form })))
  return forms.flatMap(({ name: tool, description = '', inputSchema, form }) => {
    const parameters = parametersOf(form, objectOf(inputSchema), 2).filter((parameter) => !isGeneral(parameter))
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
    if (runnerKeysIn(parameters) || isOffLimits({ ...whole, name: wordsOf(tool) })) return []
    return actionsOf(whole).filter((offer) => !offer.family || !isOffLimits(offer))
  })
}

/** A tool that runs others, with the parameters that take the other's name and its arguments. */
export interface Runner {
  tool: ListedTool
  nameKey: string
  argumentsKey: string
}

export function runnersIn(tools: ListedTool[]): Runner[] {
  return tools.flatMap((tool) => {
    const root = objectOf(tool.inputSchema)
    const keys = runnerKeysIn(parametersOf(root, root, 0))
    return keys ? [{ tool, ...keys }] : []
  })
}

function runnerKeysIn(parameters: Parameter[]): Omit<Runner, 'tool'> | undefined {
  const keyOf = (wanted: string, sign: RegExp): string | undefined =>
    parameters.find(({ name, type }) => type === wanted && sign.test(name))?.key
  const nameKey = keyOf('string', /^(tool|method|command|action)( name| id)?$/)
  const argumentsKey = keyOf('object', /^(tool )?(arguments|args|params|parameters|input)$/)
  const isFree = parameters.every(({ choices }) => choices.length === 0)
  return nameKey && argumentsKey && isFree ? { nameKey, argumentsKey } : undefined
}

/** The shapes that a value may have, where its schema gives several. */
function formsOf(schema: Json): Json[] {
  const forms = objectsOf(schema.anyOf ?? schema.oneOf).filter(({ properties }) => properties)
  return forms.length > 0 && !schema.properties ? forms : [schema]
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
    const members = levels > 0 ? parametersOf(inner, root, levels - 1) : []
    const forms = levels > 0 ? objectsOf(inner.anyOf ?? inner.oneOf) : []
    return {
      key,
      name: wordsOf(key),
      about: stringOf(schema.description).toLowerCase(),
      type: type === 'integer' ? 'number' : stringOf(type) || 'string',
      isRequired: required.includes(key),
      choices: choices.filter((choice) => typeof choice === 'string'),
      schema,
      members,
      alternatives: [...members, ...forms.flatMap((form) => parametersOf(form, root, 0))],
    }
  })
}

/** A schema with its reference followed, and the first of its alternatives in their place. */
function plain(schema: Json, root: Json): Json {
  const withFirst = (own: Json): Json => ({
    ...objectsOf(own.anyOf ?? own.oneOf ?? own.allOf).find(({ type }) => type !== 'null'),
    ...own,
  })
  const own = withFirst(schema)
  const path = stringOf(own.$ref).split('/').slice(1)
  return path.length > 0 ? { ...withFirst(path.reduce((part, key) => objectOf(part[key]), root)), ...own } : own
}

function sharedStart(names: string[][]): number {
  const [first = [], , third] = names
  if (!third) return 0
  return Math.max(
    0,
    first.findIndex((word, at) => names.some((name) => name[at] !== word || name.length === at + 1)),
  )
}
