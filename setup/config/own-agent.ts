import { basename, dirname, resolve } from 'node:path'
import type { Agent } from '../agents/agent.ts'
import { commandAgent, PLACEHOLDERS, type Placeholder, placeholdersIn } from '../agents/command.ts'
import { statsOf } from '../base/input-file.ts'
import { UsageError } from '../base/usage-error.ts'
import { ensureChromium, findProgram } from '../process/chromium.ts'
import { versionOfCommand } from '../stacks/command-version.ts'
import { mapTexts } from '../stacks/launch.ts'
import { readSavedLogin } from '../stacks/saved-login.ts'
import { placeFiles } from '../stacks/task-files.ts'
import type { AgentEntry } from './agent-entry.ts'
import type { Settings } from './load.ts'
import { nearMiss } from './near-miss.ts'
import { withVariables } from './own-stack.ts'

const INTERPRETER = /^((ba|da|z|k|fi)?sh|node(js)?|bun|tsx|python[\d.]*|ruby|perl)$/
const RUNS_NEXT = /^(-[a-z]{0,3}[cep]|--eval|--print)$/
const SCRIPT = /^[^-{\s][^{\s]*\.([cm]?[jt]s|py|rb|sh)$/

/** An agent of the config file. Nothing is started. */
export function ownAgent(written: AgentEntry, settings: Settings): Agent {
  const { configFile: file = '', secrets } = settings
  const where = `${file}: the agent "${written.id}"`
  const entry = withVariables({ entry: written, folder: dirname(file) }, where, settings)
  const { id, args = [], env = {}, ownBrowser = false, ownTools = [] } = entry
  const cwd = resolve(dirname(file), entry.cwd ?? '.')
  const named = placeholdersIn([...args, ...Object.values(env)])
  const command = findProgram(entry.command, cwd)
  const problem = problemToStart(entry, command, cwd) ?? problemOfWords(written) ?? problemOfUse(entry, named, settings)
  if (problem || !command) throw new UsageError(secrets.redact(`${where} ${problem}.`))
  const shown = { command: written.command, args: written.args ?? [], env: written.env ?? {} }

  return commandAgent({
    id,
    version: entry.version ?? versionOfCommand([entry.command, ...args], cwd),
    own: { launch: mapTexts(shown, (text) => secrets.redactLaunch(text)), browser: ownBrowser, tools: ownTools },
    named,
    chromium: () => ensureChromium(settings),
    login: readSavedLogin(settings),
    place: (files, scope) => ({
      command,
      args,
      env,
      cwd,
      ...placeFiles({ command, args, env, cwd }, files, scope).launch,
    }),
  })
}

function problemToStart(
  { command, args = [] }: AgentEntry,
  found: string | undefined,
  cwd: string,
): string | undefined {
  if (!statsOf(cwd)?.isDirectory()) return `has the cwd ${cwd}, which is not a folder`
  if (!found)
    return `has the command "${command}", which is not a program. Give one that is on your PATH or the path of an executable file, and put its arguments in args`
  const [script = ''] = args
  const isLost = INTERPRETER.test(basename(command)) && SCRIPT.test(script) && !statsOf(resolve(cwd, script))
  return isLost ? `runs ${resolve(cwd, script)}, which does not exist. Correct its args or its cwd` : undefined
}

/** Of the entry as it was written, since braces in a variable's value are no slip. */
function problemOfWords({ command, args = [], env = {} }: AgentEntry): string | undefined {
  const interprets = (words: string[]): boolean => words.some((word) => INTERPRETER.test(basename(word)))
  const isCode = (at: number): boolean => {
    const before = [command, ...args.slice(0, at)]
    const lastWord = before.findLast((word) => !word.startsWith('-')) ?? ''
    return RUNS_NEXT.test(before.at(-1) ?? '') && interprets([lastWord])
  }
  if (args.some((arg, at) => isCode(at) && arg.includes('{prompt}')))
    return 'has {prompt} inside a script, which would run parts of it as code. Put PROMPT: "{prompt}" in its env, and read that variable in the script'
  const known: string[] = [...PLACEHOLDERS]
  const texts = [...args.filter((_, at) => !isCode(at)), ...Object.values(env)]
  const unknown = placeholdersIn(texts.map((text) => text.replaceAll('${', ''))).find((name) => !known.includes(name))
  if (!unknown) return undefined
  const meant = nearMiss(unknown, known)
  return `has {${unknown}}, which nothing fills. ${meant ? `Write {${meant}}` : `Choose from {${known.join('}, {')}}`}`
}

function problemOfUse({ ownBrowser }: AgentEntry, named: string[], { storageState }: Settings): string | undefined {
  const has = (name: Placeholder): boolean => named.includes(name)
  const problems: [unknown, string][] = [
    [
      !ownBrowser && !has('mcpConfig'),
      'has no way to reach a stack. Put {mcpConfig} in its args or env, or set ownBrowser: true',
    ],
    [ownBrowser && has('mcpConfig'), 'has ownBrowser, so there is no stack for its {mcpConfig}. Keep one of the two'],
    [
      has('baseUrl') && !has('token'),
      'has {baseUrl} and no {token}, which the gateway asks for. Give it as the API key',
    ],
    [
      !has('baseUrl') && (has('token') || has('model')),
      'has {token} or {model} and no {baseUrl}, so it would not find the gateway. Put {baseUrl} in its args or env',
    ],
    [
      ownBrowser && storageState && !has('storageState'),
      'has no way to take the saved login. Put {storageState} in its args or env',
    ],
  ]
  return problems.find(([applies]) => applies)?.[1]
}
