import { writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve, sep } from 'node:path'
import { statsOf } from '../base/input-file.ts'
import type { Settings } from './load.ts'
import type { StackEntry } from './stack-entry.ts'
import { UsageError } from '../base/usage-error.ts'
import { expand, referencesIn } from '../base/variables.ts'
import { warn } from '../base/warn.ts'
import { atVersion } from '../process/npm-package.ts'
import { type Additions, addSecretsOf, amend, mapTexts } from '../stacks/launch.ts'
import { checkCli, cliLaunch, withSkill } from './own-cli.ts'
import { withoutNpx } from './npx.ts'
import { closingContexts } from '../stacks/owl.ts'
import { profileFor } from '../stacks/saved-login.ts'
import type { LaunchContext, StackDefinition } from '../stacks/stack.ts'
import type { Launch } from '../witnesses/tap/connection.ts'

export interface OwnStack extends StackDefinition {
  /** Where its relative paths start. */
  folder?: string
}

export interface StackSource {
  entry: StackEntry
  file: string
  folder: string
  /** Values that the file itself gives to variables. */
  defaults?: Record<string, string>
}

/** A stack of the config file or of an MCP client's config. `base` is the stack that it extends. */
export function ownStack(source: StackSource, base: OwnStack | undefined, settings: Settings): OwnStack {
  const where = `${source.file}: the stack "${source.entry.id}"`
  const entry = withoutNpx(withVariables(source, where, settings), source.folder)
  const { id, url, args, env, headers, firstCalls, fixedArgs, tools } = entry
  // They are written for a model, and may hold code with a `${…}` of its own.
  const { descriptions, instructions } = source.entry
  const checkout = entry.checkout && resolve(source.folder, entry.checkout)
  const cwd = entry.cwd && (entry.cwd === '{dir}' ? entry.cwd : resolve(source.folder, entry.cwd))
  const folder = checkout ?? base?.folder ?? source.folder
  const spec = entry.package ?? base?.package
  const command = entry.command ?? entry.cli
  const program = command ? { words: [command], folder } : base?.program
  const uses = (name: string): boolean =>
    JSON.stringify([args, env, url, headers, firstCalls, fixedArgs]).includes(`{${name}}`)
  const takes = {
    cdp: base?.takes?.cdp || uses('cdp'),
    login: base?.takes?.login || uses('storageState') || uses('profile'),
  }

  checkCli(entry, base, source.folder, where)
  const problems: [unknown, string][] = [
    [base && entry.command, 'extends another, and so cannot have a command of its own'],
    [url && !/^https?:$/.test(URL.parse(url)?.protocol ?? ''), 'needs a url that starts with http:// or https://'],
    [
      entry.version && !spec && base?.program && !args && !env && !cwd,
      `has a version, but is not installed from npm, and would run the same command as ${base?.id}. Give a checkout in its place`,
    ],
    [
      base?.wheel && !spec && (entry.version ?? checkout),
      `extends ${base?.id}, whose release is pinned. Give another as a command`,
    ],
    [entry.version && checkout, 'has both a version and a checkout. Keep one'],
    [checkout && !statsOf(checkout)?.isDirectory(), `has the checkout ${checkout}, which is not a folder`],
    [cwd && cwd !== '{dir}' && !statsOf(cwd)?.isDirectory(), `has the cwd ${cwd}, which is not a folder`],
    [entry.cdp && !takes.cdp, 'has a cdp address and nowhere to put it. Write {cdp} in its args or env'],
  ]
  for (const [applies, problem] of problems) if (applies) throw new UsageError(`${where} ${problem}.`)

  const start = async (context: LaunchContext): Promise<Launch> => {
    if (base) {
      const launch = await base.launch(context)
      const isOwnCommand = base.program !== undefined && !spec
      return 'url' in launch || !(isOwnCommand || launch.cwd || launch.cli)
        ? launch
        : moved(launch, base.folder, folder)
    }
    if (entry.cli) return cliLaunch(entry, folder, context)
    if (entry.command) return { command: entry.command, env: { CHROME_BIN: context.chromium }, cwd: folder }
    return spec ? { command: context.bin, env: { CHROME_BIN: context.chromium } } : { url: '' }
  }
  return {
    closingCalls: base ? undefined : closingContexts,
    ...base,
    id,
    kind: entry.cli ? 'cli' : (entry.kind ?? base?.kind),
    configured: true,
    folder,
    takes,
    package: spec && entry.version ? atVersion(spec, entry.version) : spec,
    bin: entry.bin ?? base?.bin,
    checkout: spec && entry.version ? undefined : (checkout ?? base?.checkout),
    label: spec ? undefined : (entry.version ?? (checkout || url ? undefined : base?.label)),
    program: program && {
      words: [...program.words, ...(args ?? [])],
      folder: cwd && cwd !== '{dir}' ? cwd : program.folder,
    },
    cdp: entry.cdp ?? base?.cdp,
    engine: entry.cdp ? undefined : base?.engine,
    setUp: entry.setUp ?? base?.setUp,
    remote: entry.remote ?? (base?.remote || Boolean(takes.cdp && (entry.cdp ?? entry.setUp))),
    async launch(context) {
      const launch = withSkill(await start(context), entry.skill, source.folder)
      const startsInCell = !('url' in launch) && (cwd ?? launch.cwd ?? '{dir}') === '{dir}'
      const own = {
        url,
        env,
        headers,
        firstCalls,
        fixedArgs,
        args: startsInCell ? args?.map((arg) => anchored(arg, source.folder)) : args,
      }
      const amended = amend(launch, { ...(await fill(own, uses, context)), tools, descriptions, instructions })
      return 'url' in amended || !cwd ? amended : { ...amended, cwd: startsInCell ? undefined : cwd }
    },
  }
}

export function isOwnStack(definition: StackDefinition): boolean {
  return 'folder' in definition
}

export function withVariables<Entry extends StackEntry>(
  { entry, folder, defaults }: Pick<StackSource, 'folder' | 'defaults'> & { entry: Entry },
  where: string,
  settings: Settings,
): Entry {
  const { variables, blankVariables, secrets } = settings
  const places = { workspaceFolder: folder, userHome: homedir(), pathSeparator: sep }
  const expanded = mapTexts({ ...entry, descriptions: undefined, instructions: undefined }, (text) => {
    const references = referencesIn(text, { ...blankVariables, ...defaults, ...variables, ...places }, where)
    for (const { name, isBlank } of references) if (isBlank) warn(`${where} gets ${name}, which is set but empty.`)
    for (const { name, value, isSet } of references) if (isSet) secrets.addLikely({ [name]: value })
    return expand(text, references).replace(/^~(?=\/)/, homedir())
  })
  addSecretsOf(expanded, secrets)
  return { ...expanded, setUp: entry.setUp }
}

/** The same command in another checkout. A path into the first would measure the same code twice. */
function moved(launch: Launch, from: string | undefined, to: string): Launch {
  if (!from || from === to) return launch
  return mapTexts(launch, (text) =>
    text === process.execPath ? text : `${text}/`.replace(`${from}/`, () => `${to}/`).slice(0, -1),
  )
}

/** A server that starts in the cell's folder still finds a file that was named relative to the project. */
function anchored(arg: string, folder: string): string {
  const [, flag = '', value = ''] = /^(--?[\w-]+=)?(.*)$/s.exec(arg) ?? []
  const isPath =
    /^\.\.?\//.test(value) || (/^[\w./-]{1,200}\.\w+$/.test(value) && statsOf(resolve(folder, value))?.isFile())
  return isPath ? flag + resolve(folder, value) : arg
}

async function fill(own: Additions, uses: (name: string) => boolean, context: LaunchContext): Promise<Additions> {
  const { chromium, dir, cdp } = context
  if (uses('cdp') && !cdp)
    throw new Error('it has {cdp} in its args or env, and neither its entry nor a setUp hook gives a cdp address')
  const storageState = context.storageState ?? join(dir, '.no-login.json')
  if (uses('storageState') && !context.storageState) writeFileSync(storageState, '{"cookies":[],"origins":[]}')
  const profile = uses('profile') ? await profileFor(context) : undefined
  const values = new Map(Object.entries({ chromium, dir, cdp, storageState, profile }))
  return mapTexts(own, (text) => text.replaceAll(/\{(\w+)\}/g, (found, name: string) => values.get(name) ?? found))
}
