import { UsageError } from './usage-error.ts'

/** `${VAR}`, `${VAR:-default}`, `${env:VAR}`, VS Code's `${input:id}` and opencode's `{env:VAR}`. */
const REFERENCE = /\$\{(?:input:([\w.-]+)|(?:env:)?([A-Za-z_]\w*)(?::-([^{}]*))?)\}|\{env:(\w+)\}/g

export interface Reference {
  /** As it is written. */
  placeholder: string
  name: string
  value: string
  /** False if the value is the default that is written beside the name. */
  isSet: boolean
  /** The variable is set and empty, and no default is written. */
  isBlank: boolean
}

/** The variables that a text refers to. One that is not set is an error, which starts with `where`. */
export function referencesIn(text: string, variables: Record<string, string | undefined>, where: string): Reference[] {
  return Array.from(text.matchAll(REFERENCE), ([placeholder, input, plain, fallback, opencode = '']) => {
    const name = input ? variableOfInput(input) : (plain ?? opencode)
    const given = Object.hasOwn(variables, name) ? variables[name] : undefined
    const value = given || (fallback ?? given)
    if (value === undefined) {
      throw new UsageError(
        `${where} needs the variable ${name}, which is not set. Set it in the environment or in .env.`,
      )
    }
    return { placeholder, name, value, isSet: Boolean(given), isBlank: given === '' && fallback === undefined }
  })
}

/** The variable that answers one of VS Code's prompts. */
export function variableOfInput(id: string): string {
  return id.toUpperCase().replaceAll(/\W/g, '_')
}

/** In one pass, so that a value is never itself taken for a reference. */
export function expand(text: string, references: Reference[]): string {
  const values = new Map(references.map(({ placeholder, value }) => [placeholder, value]))
  return text.replaceAll(REFERENCE, (found) => values.get(found) ?? found)
}
