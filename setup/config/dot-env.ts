import { join } from 'node:path'
import { parse } from 'dotenv'
import { readInputFile, statsOf } from '../base/input-file.ts'
import { warn } from '../base/warn.ts'
import { nearMiss } from './near-miss.ts'

const OWN_PREFIX = /^(AGENTIC|WIREBENCH)_/i

/** The variables of `.env`. It is shared with other programs, so only what looks like one of `settings` gets a word. */
export function readDotEnv(cwd: string, settings: string[]): Record<string, string> {
  const path = join(cwd, '.env')
  // A folder of this name is usually a Python environment.
  if (!statsOf(path)?.isFile()) return {}
  const text = readInputFile(path, '.env')
  const variables = parse(text)
  for (const name of Object.keys(variables).filter((given) => !settings.includes(given))) {
    const otherPrefix = ['AGENTIC_', 'WIREBENCH_', ''].map((prefix) => name.replace(OWN_PREFIX, prefix))
    const meant = nearMiss(name, settings) ?? otherPrefix.find((other) => settings.includes(other))
    if (meant || OWN_PREFIX.test(name))
      warn(`${path}: ${name} is not a setting. ${meant ? `Did you mean ${meant}?` : 'docs/settings.md lists them.'}`)
  }
  for (const [index, line] of text.split('\n').entries()) {
    const name = /^\s*(?:setx? +|\$env:)?"?(\w+)/i.exec(line)?.[1] ?? ''
    if (settings.includes(name) && !Object.hasOwn(variables, name))
      warn(`${path}:${index + 1}: this line is not read. Write it as ${name}=value.`)
  }
  return variables
}
