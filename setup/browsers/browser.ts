import type { Scope } from '../process/scope.ts'

export const NAVIGATION_TIMEOUT_MS = 30_000

/** An entry in the table of browsers. */
export interface BrowserDefinition {
  id: string
  /** The user set it up or named it, so a run without it is not the run that they asked for. */
  configured?: boolean
  /** Finds or fetches the browser and loads its library, starting nothing. Throws the reason if it cannot run. */
  install(extraArgs?: string[]): Promise<Browser>
}

export type BrowserFactory<Options = unknown> = (options: Options) => BrowserDefinition

/** A browser that is installed and ready to start. */
export interface Browser {
  /** What drives it. */
  client: 'playwright' | 'puppeteer' | 'rest' | 'fetch'
  /** Where what it says of itself when running is not its release. */
  version?: string
  /** Null for a remote browser: it is already running elsewhere, so it has no launch to time and no footprint. */
  executable: string | null
  /** Whether it obeys `headful`. The others run as they were set up. */
  hasWindow: boolean
  /** Whether its pages report to `onEvent`. */
  hasEvents: boolean
  /** The values that `PageOptions.profile` takes. */
  profiles?: string[]
  /** Starts it in the scope, or connects to it. Closing the scope ends it, whatever state it is in. */
  launch(scope: Scope, options?: LaunchOptions): Promise<RunningBrowser>
  /** Starts it with no client attached, for a client of your own. Absent if it does not speak CDP. */
  serveCdp?(scope: Scope): Promise<CdpEndpoint>
  /** The same as a command, for another process to start. Absent for a remote browser too. */
  cdpCommand?(scope: Scope): CdpCommand
}

export interface CdpCommand {
  command: string
  /** `{port}` stands for a free port on loopback. */
  args: string[]
  env?: Record<string, string>
  cwd?: string
}

export interface LaunchOptions {
  headful?: boolean
  /** Nobody times this start, so it may be made quicker than a first one. */
  untimed?: boolean
}

export interface CdpEndpoint {
  /** The browser's WebSocket. */
  url: string
  headers?: Record<string, string>
}

export interface RunningBrowser {
  version(): Promise<string | null>
  /** A page in a context of its own. Several may be open at once. */
  newPage(options?: PageOptions): Promise<BrowserPage>
  close(): Promise<void>
}

export interface PageOptions {
  viewport?: { width: number; height: number }
  profile?: string
  onEvent?(event: PageEvent): void
}

export type PageEvent =
  | { type: 'load' }
  | { type: 'console'; level: string; text: string }
  | { type: 'exception'; text: string }
  | { type: 'request_failed'; url: string; text: string }

export interface GotoOptions {
  /** `load` by default. */
  waitUntil?: 'domcontentloaded' | 'load' | 'networkidle'
  timeoutMs?: number
}

export interface Navigation {
  status: number | null
  /** When a fetch command began to print, on the harness's clock. */
  firstOutputAt?: number
}

export interface BrowserPage {
  /** Throws on a network error, and an error named `TimeoutError` when late. The status is null where it is not told. */
  goto(url: string, options?: GotoOptions): Promise<Navigation>
  /** The value of one JavaScript expression, which must fit in JSON. A promise is awaited. */
  evaluate(expression: string): Promise<unknown>
  text(): Promise<string>
  /** PNG. */
  screenshot(options?: { fullPage?: boolean }): Promise<Uint8Array>
  /** Closes its context too. */
  close(): Promise<void>
}
