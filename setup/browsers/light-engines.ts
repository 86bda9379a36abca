import type { BrowserDefinition, BrowserFactory } from './browser.ts'
import type { CdpCommand } from './cdp-server.ts'
import { cdpBrowser, type CdpOptions } from './cdp.ts'
import { namedProgram } from '../process/chromium.ts'

// Lightpanda's flags are from its documentation, and the others' from public projects that use them. None has been run.

export const lightpanda: BrowserFactory<{ lightpandaBin: string | undefined; cwd: string }> = ({
  lightpandaBin,
  cwd,
}) =>
  engine('lightpanda', lightpandaBin, cwd, {
    args: ['serve', '--host', '127.0.0.1', '--port', '{port}'],
    env: { LIGHTPANDA_DISABLE_TELEMETRY: 'true' },
    connectionPerPage: true,
  })

/** Without the last two flags Moli lays nothing out and loads no images, and so does less than the other arms. */
export const moli: BrowserFactory<{ moliBin: string | undefined; cwd: string }> = ({ moliBin, cwd }) =>
  engine('moli', moliBin, cwd, { args: ['serve', '--host', '127.0.0.1', '--port', '{port}', '--layout', '--resource'] })

/** Obscura's last flag is its documented way to open local pages, which ours are. */
export const obscura: BrowserFactory<{ obscuraBin: string | undefined; cwd: string }> = ({ obscuraBin, cwd }) =>
  engine('obscura', obscuraBin, cwd, { args: ['serve', '--port', '{port}', '--allow-private-network'] })

function engine(
  id: string,
  bin: string | undefined,
  cwd: string,
  launch: Omit<CdpCommand, 'command'> & CdpOptions,
): BrowserDefinition {
  const setting = `${id.toUpperCase()}_BIN`
  return {
    id,
    configured: bin !== undefined,
    async install(extraArgs = []) {
      if (!bin) throw new Error(`${setting} is not set`)
      return cdpBrowser({ ...launch, command: namedProgram(setting, bin, cwd), args: [...launch.args, ...extraArgs] })
    },
  }
}
