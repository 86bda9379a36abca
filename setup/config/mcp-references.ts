import { homedir } from 'node:os'
import { dirname, resolve } from 'node:path'
import { readInputFile } from '../base/input-file.ts'
import { type Json, objectOf, objectsOf } from '../base/loose-json.ts'
import { UsageError } from '../base/usage-error.ts'
import { variableOfInput } from '../base/variables.ts'
import { mapTexts } from '../stacks/launch.ts'
import type { Variables } from './load.ts'

interface Origin {
  path: string
  /** Starts an error. */
  where: string
  variables: Variables
}

/**
 * Rewrites the clients' own ways to name a value as `${VAR}`. The text of opencode's `{file:path}` is given in `files`,
 * under a name that marks it as a secret.
 */
export function withPlainReferences<Server>(
  written: Server,
  { path, where, variables }: Origin,
): { server: Server; files: Record<string, string> } {
  const files: Record<string, string> = {}
  const fromFile = (_found: string, file: string): string => {
    const name = `SECRET_FILE_${Object.keys(files).length}`
    files[name] = readInputFile(resolve(dirname(path), file.replace(/^~(?=\/)/, homedir())), where).trim()
    return `\${${name}}`
  }
  // Only Gemini CLI reads $VAR inside a text. Elsewhere that may be part of a password, or meant for a shell.
  const bare = /\.gemini\/|gemini[^/]*$/i.test(path) ? /\$([A-Za-z_]\w*)/g : /(?<=^|^Bearer )\$([A-Z_][A-Z\d_]*)$/g
  const server = mapTexts(written, (text) => {
    const [editorOnly] = /\$\{(command|config|workspaceFolder):[^{}]*\}/.exec(text) ?? []
    if (editorOnly)
      throw new UsageError(`${where} has ${editorOnly}, which only the editor knows. Write its value there.`)
    return text
      .replaceAll(bare, (found, name: string) => (name in variables || !/[a-z]/.test(name) ? `\${${name}}` : found))
      .replaceAll('${/}', '${pathSeparator}')
      .replaceAll(/\{file:([^{}]+)\}/g, fromFile)
  })
  return { server, files }
}

/** What VS Code would offer in its prompts, by the variable that stands for each. */
export function inputDefaults(root: Json): Record<string, string> {
  return Object.fromEntries(
    objectsOf(root.inputs ?? objectOf(root.mcp).inputs).flatMap(({ id, default: value }) =>
      typeof id === 'string' && typeof value === 'string' ? [[variableOfInput(id), value]] : [],
    ),
  )
}
