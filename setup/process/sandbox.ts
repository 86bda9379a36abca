let switchedOff = false

/** `WIREBENCH_NO_SANDBOX` holds for the whole process, so that no arm starts Chromium otherwise than the rest. */
export function switchSandboxOff(off: boolean): void {
  switchedOff = off
}

/** Chromium refuses to start as root with its sandbox on. Everyone else keeps it until they say otherwise. */
export function hasSandbox(): boolean {
  return !switchedOff && process.getuid?.() !== 0
}

/** What Chromium needs to start on this machine. On macOS it would wait for the password of the user's keychain. */
export function machineFlags(): string[] {
  return [...(hasSandbox() ? [] : ['--no-sandbox']), ...(process.platform === 'darwin' ? ['--use-mock-keychain'] : [])]
}
