import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { type ChromiumOptions, ensureChromium } from '../process/chromium.ts'
import { messageOf } from '../base/usage-error.ts'
import { revisionOf } from '../evidence/environment.ts'
import { deadlineIn, untilAborted } from '../base/clock.ts'
import { beforeExit } from '../process/interrupts.ts'
import { type CacheOptions, installPackage, mainBin, readPackage } from '../process/npm-package.ts'
import { unpackWheel } from '../process/wheel.ts'
import { versionOfCommand } from './command-version.ts'
import { attachTo } from './engine.ts'
import { addSecretsOf, amend, show } from './launch.ts'
import { type LoginOptions, readSavedLogin } from './saved-login.ts'
import { placeSkill } from './skill.ts'
import type { LaunchContext, Stack, StackDefinition } from './stack.ts'
import type { VersionSource } from './version.ts'
import { type Provision, provisionSchema } from './provision.ts'

export interface StackOptions extends ChromiumOptions, CacheOptions, LoginOptions {
  /** In seconds, for each of its hooks. */
  probeTimeout: number
}

/** Fetches what a stack needs, starting nothing. Throws the reason if it cannot run. */
export async function installStack(definition: StackDefinition, settings: StackOptions): Promise<Stack> {
  if (definition.unavailable) throw new Error(definition.unavailable)
  const login = readSavedLogin(settings)
  const chromium = await ensureChromium(settings)
  await definition.prepare?.(chromium)
  const { name, bin, version, source } = await locate(definition, settings)
  const engine = await definition.engine?.()
  return {
    id: definition.id,
    version: engine && version ? `${version}+${engine.version ?? 'unknown'}` : version,
    versionSource: version === null ? undefined : source,
    closingCalls: definition.closingCalls,
    use: (scope, work) =>
      beforeExit(async (signal) => {
        const storageState = login && join(scope.folder('login'), 'state.json')
        if (storageState) writeFileSync(storageState, JSON.stringify(login), { mode: 0o600 })
        const cell = { dir: scope.work, storageState }
        const returned = await runHook('setUp', () => definition.setUp?.(cell), settings)
        const context: LaunchContext = { ...cell, bin, chromium, cdp: definition.cdp }
        try {
          const provision = checkProvision(returned ?? {}, definition, settings)
          const attached = engine && (await attachTo(engine, scope))
          context.cdp = attached?.cdp ?? provision.cdp ?? context.cdp
          if (provision.loggedIn) context.storageState = undefined
          const launch = await definition.launch(context)
          const shown = show(launch, { ...context, name, engine: attached?.cdp }, provision, settings)
          const ready = placeSkill(amend(launch, provision), scope)
          return await untilAborted(work(attached?.around(ready) ?? ready, shown), signal)
        } finally {
          await definition.tearDown?.(context)
          await runHook('tearDown', () => returned?.tearDown?.(), settings)
        }
      }),
  }
}

async function locate(
  definition: StackDefinition,
  settings: CacheOptions,
): Promise<{ name?: string; bin: string; version: string | null; source: VersionSource }> {
  const { package: spec, checkout, label, program, wheel } = definition
  if (wheel && !spec)
    return { name: wheel.name, bin: await unpackWheel(wheel, settings), version: wheel.version, source: 'package' }
  if (label) return { bin: '', version: label, source: 'label' }
  if (!checkout) {
    if (!spec)
      return { bin: '', version: program ? versionOfCommand(program.words, program.folder) : null, source: 'command' }
    const installed = await installPackage(spec, settings)
    const { name, version } = installed
    return { name, bin: mainBin(installed, definition.bin), version, source: 'package' }
  }
  const commit = revisionOf(checkout)?.replace(/(?<=^\w{12})\w+/, '')
  if (!spec) return { bin: '', version: commit ?? null, source: 'checkout' }
  const local = readPackage(checkout)
  const bin = mainBin(local, definition.bin)
  if (!existsSync(bin)) throw new Error(`${bin} does not exist. Build the checkout first`)
  return { name: local.name, bin, version: `${local.version}+${commit ?? 'checkout'}`, source: 'checkout' }
}

function checkProvision(returned: unknown, { takes }: StackDefinition, settings: LoginOptions): Provision {
  const { data: provision, error } = provisionSchema.safeParse(returned)
  if (!provision) throw new Error(`its setUp hook returned what is not valid: ${z.prettifyError(error)}`)
  addSecretsOf(provision, settings.secrets)
  if (provision.cdp && !takes?.cdp)
    throw new Error('its setUp hook returned a cdp address. Put {cdp} in its args or env')
  if (settings.storageState && !takes?.login && !provision.loggedIn) {
    throw new Error(
      'it has no way to take the saved login. Put {storageState} or {profile} in its args or env, or log in from a setUp hook',
    )
  }
  return provision
}

async function runHook<Value>(
  name: string,
  hook: () => Value,
  { probeTimeout }: StackOptions,
): Promise<Awaited<Value>> {
  const deadline = deadlineIn(probeTimeout)
  try {
    return await untilAborted(Promise.resolve(hook()), deadline)
  } catch (error) {
    const reason = deadline.aborted ? `it took over ${probeTimeout} s (WIREBENCH_PROBE_TIMEOUT)` : messageOf(error)
    throw new Error(`its ${name} hook failed: ${reason}`, { cause: error })
  }
}
