import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { ensureChromium } from '../browsers/chromium.ts'
import type { Settings } from '../config/load.ts'
import { type Provision, provisionSchema } from '../config/stack-entry.ts'
import { messageOf } from '../config/usage-error.ts'
import { revisionOf } from '../evidence/environment.ts'
import { deadlineIn, untilAborted } from '../process/clock.ts'
import { beforeExit } from '../process/interrupts.ts'
import { installPackage, mainBin, readPackage } from '../process/npm-package.ts'
import { addSecretsOf, amend, show } from './launch.ts'
import { readSavedLogin } from './saved-login.ts'
import type { LaunchContext, Stack, StackDefinition } from './stack.ts'

/** Fetches what a stack needs, starting nothing. Throws the reason if it cannot run. */
export async function installStack(definition: StackDefinition, settings: Settings): Promise<Stack> {
  if (definition.unavailable) throw new Error(definition.unavailable)
  const login = readSavedLogin(settings)
  const chromium = await ensureChromium(settings)
  const { name, bin, version } = await locate(definition, settings)
  return {
    id: definition.id,
    version,
    use: (scope, work) =>
      beforeExit(async (signal) => {
        const storageState = login && join(scope.folder('login'), 'state.json')
        if (storageState) writeFileSync(storageState, JSON.stringify(login), { mode: 0o600 })
        const cell = { dir: scope.work, storageState }
        const returned = await runHook('setUp', () => definition.setUp?.(cell), settings)
        const context: LaunchContext = { ...cell, bin, chromium, cdp: definition.cdp }
        try {
          const provision = checkProvision(returned ?? {}, definition, settings)
          context.cdp = provision.cdp ?? context.cdp
          if (provision.loggedIn) context.storageState = undefined
          const launch = await definition.launch(context)
          const shown = show(launch, { ...context, name }, provision, settings)
          return await untilAborted(work(amend(launch, provision), shown), signal)
        } finally {
          await definition.tearDown?.(context)
          await runHook('tearDown', () => returned?.tearDown?.(), settings)
        }
      }),
  }
}

async function locate(
  definition: StackDefinition,
  settings: Settings,
): Promise<{ name?: string; bin: string; version: string | null }> {
  const { package: spec, checkout } = definition
  if (!checkout) {
    const installed = spec ? await installPackage(spec, settings) : undefined
    return {
      name: installed?.name,
      bin: installed ? mainBin(installed, definition.bin) : '',
      version: installed?.version ?? null,
    }
  }
  const commit = revisionOf(checkout)?.replace(/(?<=^\w{12})\w+/, '')
  if (!spec) return { bin: '', version: commit ?? null }
  const local = readPackage(checkout)
  const bin = mainBin(local, definition.bin)
  if (!existsSync(bin)) throw new Error(`${bin} does not exist. Build the checkout first`)
  return { name: local.name, bin, version: `${local.version}+${commit ?? 'checkout'}` }
}

function checkProvision(returned: unknown, { takes }: StackDefinition, settings: Settings): Provision {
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

async function runHook<Value>(name: string, hook: () => Value, { probeTimeout }: Settings): Promise<Awaited<Value>> {
  const deadline = deadlineIn(probeTimeout)
  try {
    return await untilAborted(Promise.resolve(hook()), deadline)
  } catch (error) {
    const reason = deadline.aborted ? `it took over ${probeTimeout} s (WIREBENCH_PROBE_TIMEOUT)` : messageOf(error)
    throw new Error(`its ${name} hook failed: ${reason}`, { cause: error })
  }
}
