import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { machineFlags } from '../process/sandbox.ts'
import { VIEWPORT } from '../base/limits.ts'
import { profileFor } from './saved-login.ts'
import type { LaunchContext, StackFactory } from './stack.ts'

const DAEMONS = 'run'

/** agent-browser's MCP server, with its default tools. */
export const agentBrowser: StackFactory<{ agentBrowserSpec: string; taskTimeout: number }> = (settings) => ({
  id: 'agent-browser',
  package: settings.agentBrowserSpec,
  takes: { cdp: true, login: true },
  launch: async (context) => ({
    command: process.execPath,
    args: [context.bin, 'mcp'],
    env: await variablesFor(context, settings.taskTimeout),
  }),
  tearDown: endDaemons,
})

/** Its daemon ends by itself after `idleSeconds`, or after an hour. */
export async function variablesFor(context: LaunchContext, idleSeconds?: number): Promise<Record<string, string>> {
  const { chromium, dir, cdp, storageState } = context
  return {
    AGENT_BROWSER_EXECUTABLE_PATH: chromium,
    AGENT_BROWSER_ARGS: [
      // It has no viewport option, and a window's frame takes some of its height. A kiosk window has no frame.
      '--kiosk',
      `--screen-info={${VIEWPORT.width}x${VIEWPORT.height}}`,
      ...machineFlags(),
    ].join('\n'),
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    AGENT_BROWSER_SOCKET_DIR: join(dir, DAEMONS),
    // For a harness that is killed. It is never reached within a cell, however long a model thinks.
    ...(idleSeconds && { AGENT_BROWSER_IDLE_TIMEOUT_MS: String(Math.ceil(idleSeconds * 1000)) }),
    ...(cdp && { AGENT_BROWSER_CDP: cdp }),
    ...(storageState && { AGENT_BROWSER_PROFILE: await profileFor(context) }),
  }
}

/** Each session's daemon detaches itself. On Linux the scope still finds it, by its working folder; elsewhere it cannot. */
export function endDaemons({ dir }: LaunchContext): void {
  for (const file of globSync(`${DAEMONS}/**/*.pid`, { cwd: dir })) endDaemon(join(dir, file))
}

function endDaemon(pidFile: string): void {
  try {
    const pid = Number(readFileSync(pidFile, 'utf8'))
    if (pid > 1) process.kill(pid, 'SIGKILL')
  } catch {
    // It ended by itself.
  }
}
