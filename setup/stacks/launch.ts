import { homedir } from 'node:os'
import type { Secrets } from '../base/secrets.ts'
import type { Launch } from '../witnesses/tap/connection.ts'
import type { Surface } from '../witnesses/tap/surface.ts'
import { ENGINE_ADDRESS } from './engine.ts'
import type { LaunchContext } from './stack.ts'
import type { Provision } from './provision.ts'

export type Additions = Pick<Provision, 'url' | 'args' | 'env' | 'headers'> &
  Pick<Launch, 'firstCalls' | 'fixedArgs' | keyof Surface>

/** A launch with more flags, variables, headers or presets, or at another address. */
export function amend(base: Launch, additions: Additions): Launch {
  const { url, args = [], env = {}, headers = {} } = additions
  const launch = withPresets(base, additions)
  const isRemote = 'url' in launch
  const misplaced = isRemote ? [...args, ...Object.keys(env)].length > 0 : url || Object.keys(headers).length > 0
  if (misplaced)
    throw new Error('args and env are for a stack that is started, and url and headers for one that is called')
  if (isRemote) return { ...launch, url: url ?? launch.url, headers: { ...launch.headers, ...headers } }
  return { ...launch, args: [...(launch.args ?? []), ...args], env: { ...launch.env, ...env } }
}

function withPresets(launch: Launch, { firstCalls, fixedArgs, tools, descriptions, instructions }: Additions): Launch {
  const merged = Object.entries(fixedArgs ?? {}).map(
    ([tool, args]) => [tool, { ...launch.fixedArgs?.[tool], ...args }] as const,
  )
  return {
    ...launch,
    ...(firstCalls && { firstCalls: [...(launch.firstCalls ?? []), ...firstCalls] }),
    ...(fixedArgs && { fixedArgs: { ...launch.fixedArgs, ...Object.fromEntries(merged) } }),
    ...(tools && { tools }),
    ...(descriptions && { descriptions: { ...launch.descriptions, ...descriptions } }),
    ...(instructions !== undefined && { instructions }),
  }
}

/** Changes every text in a value that holds only data. Keys stay as they are. */
export function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_key, item: unknown) =>
    typeof item === 'string' ? change(item) : item,
  ) as Value
}

export function addSecretsOf(given: Provision & Additions, secrets: Secrets): void {
  const { url, cdp, args = [], env, headers, firstCalls, fixedArgs } = given
  for (const presets of [firstCalls, fixedArgs]) if (presets) secrets.addFromArguments([JSON.stringify(presets)])
  secrets.addFromArguments([url ?? '', cdp ?? '', ...args])
  secrets.addLikely({ ...env, ...headers })
}

/** The launch as it is published: with no secret, and with a placeholder for all that differs from cell to cell. */
export function show(
  launch: Launch,
  context: LaunchContext & { name?: string; engine?: string },
  provision: Provision,
  { cwd, secrets }: { cwd: string; secrets: Secrets },
): Launch {
  const { bin, chromium, dir, storageState } = context
  const placeholders = [
    [context.engine, ENGINE_ADDRESS],
    [provision.cdp, '{setUp}'],
    [storageState, '{storageState}'],
    [dir, '{dir}'],
    [bin, `{bin of ${context.name}}`],
    [chromium, '{chromium}'],
    [process.execPath, 'node'],
    [`${cwd}/`, './'],
    [`${homedir()}/`, '~/'],
  ] as const
  const neutral = (text: string): string =>
    text === cwd
      ? '.'
      : placeholders.reduce(
          (result, [value, name]) => (value && value !== '//' ? result.replaceAll(value, name) : result),
          text,
        )
  const amended = amend(
    launch,
    mapTexts(provision, () => '{setUp}'),
  )
  if ('url' in amended) {
    const headers = mapTexts(amended.headers, () => '[redacted]')
    return {
      ...mapTexts(amended, (text) => secrets.redactLaunch(neutral(text))),
      url: secrets.redactLaunch(amended.url),
      headers,
    }
  }
  return mapTexts({ ...amended, cwd: amended.cwd ?? dir }, (text) => secrets.redactLaunch(neutral(text)))
}

/** What of a shown launch is the same on every machine. */
export function withoutPlaces(shown: Launch): Launch {
  return mapTexts(shown, (text) => text.replaceAll(/\b(http|ws)s?:\/\/[^/\s]+|(?<=^|=)[~.]?\/([^/]+\/)*/g, ''))
}
