import { createRequire } from 'node:module'
import { type Json, stringOf } from '../../base/loose-json.ts'
import { messageOf } from '../../base/usage-error.ts'

type Library = typeof import('ajv')

/** Why a tool's schema is not what MCP asks for, which is a JSON Schema of an object, in draft 2020-12 unless it names another. */
export function flawIn({ $schema, ...schema }: Json): string | undefined {
  if (schema.type !== 'object') return 'its type is not "object"'
  const draft = /draft-0/.test(stringOf($schema)) ? 'ajv' : 'ajv/dist/2020.js'
  // It is slow to load, and is needed only once a server has refused a schema.
  const { default: Ajv } = createRequire(import.meta.url)(draft) as { default: Library['Ajv'] }
  try {
    new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false, logger: false }).compile(schema)
    return undefined
  } catch (error) {
    return messageOf(error).slice(0, 200)
  }
}
