import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import type { Scope } from '../process/scope.ts'
import type { Browser, CdpCommand, LaunchOptions } from './browser.ts'
import { serveCdp } from './cdp-server.ts'
import { QUIET_FLAGS } from '../process/chromium.ts'
import { machineFlags } from '../process/sandbox.ts'

const DISPLAY_VARIABLES = ['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR']

/** A browser's program, for a library to launch. */
export interface Binary {
  kind: 'chromium' | 'headless-shell' | 'firefox'
  path: string
  /** The user's own flags. */
  args: string[]
}

/** The launch options that both libraries are given, so that neither gets an easier browser. */
export function sharedLaunchOptions(
  { kind, path, args }: Binary,
  scope: Scope,
  { headful = false }: LaunchOptions,
): { executablePath: string; args: string[]; env: Record<string, string> } & Record<
  'handleSIGINT' | 'handleSIGTERM' | 'handleSIGHUP',
  false
> {
  const display = DISPLAY_VARIABLES.flatMap((name) => {
    const value = process.env[name]
    return headful && value ? [[name, value] as const] : []
  })
  return {
    executablePath: path,
    args: kind === 'firefox' ? args : [...chromiumFlags(scope), ...args],
    env: { ...scope.env(), ...Object.fromEntries(display) },
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  }
}

export function chromiumOverCdp({ path, args }: Binary): Pick<Browser, 'serveCdp' | 'cdpCommand'> {
  const cdpCommand = (scope: Scope): CdpCommand => ({
    command: path,
    args: ['--remote-debugging-port={port}', ...headlessFlags(scope), ...args, 'about:blank'],
  })
  return { cdpCommand, serveCdp: (scope) => serveCdp(cdpCommand(scope), scope) }
}

/** For a Chromium that no library starts. */
export function headlessFlags(scope: Scope): string[] {
  return ['--headless', `--user-data-dir=${newProfile(scope)}`, ...chromiumFlags(scope)]
}

/** A browser locks its profile, and one scope may hold several browsers. */
export function newProfile(scope: Scope): string {
  return mkdtempSync(join(scope.dir, 'profile-'))
}

function chromiumFlags(scope: Scope): string[] {
  // Chromium ignores the last flag. Playwright tells no process id, and a scope owns whatever names its folder.
  return [...QUIET_FLAGS, ...machineFlags(), `--wirebench-scope=${scope.dir}`]
}
