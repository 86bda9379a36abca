import type { Scope } from '../process/scope.ts'
import type { Wheel } from '../process/wheel.ts'
import type { MadeCall } from '../dialects/open.ts'
import type { Session } from '../dialects/dialect.ts'
import type { Launch } from '../witnesses/tap/connection.ts'
import type { Engine } from './engine.ts'
import type { StackKind } from './kind.ts'
import type { VersionSource } from './version.ts'
import type { SetUp } from './provision.ts'

export interface LaunchContext {
  /** The script of the stack's npm package, if it has one. */
  bin: string
  /** The Chromium that every arm uses. */
  chromium: string
  /** A throwaway folder of this cell. */
  dir: string
  /** A running browser to drive, in place of starting that Chromium. */
  cdp?: string
  /** This cell's copy of the saved login, in Playwright's format. */
  storageState?: string
}

/** An entry in the table of stacks. */
export interface StackDefinition {
  id: string
  /** By default `mcp`. */
  kind?: StackKind
  /** An npm spec, installed before any clock starts. */
  package?: string
  /** A program from PyPI, in place of a package. */
  wheel?: Wheel
  /** Fetches what else it needs beside this Chromium, or throws the reason why it cannot run. */
  prepare?(chromium: string): unknown
  /** Which of the package's commands, if it has several. */
  bin?: string
  /** A folder to run in place of the package. Its commit is the stack's version. */
  checkout?: string
  /** The user's name for the release of a stack that is not installed from npm. */
  label?: string
  /** The user's own command and its arguments, and the folder where their paths start. */
  program?: { words: string[]; folder: string }
  /** Why it cannot run with these settings. */
  unavailable?: string
  /** The user set it up, so a run without it is not the run that they asked for. */
  configured?: boolean
  /** Its browser runs elsewhere, so its processes here are not its footprint. */
  remote?: boolean
  /** `launch` makes use of the context's `cdp`, and of its `storageState`. */
  takes?: { cdp?: boolean; login?: boolean }
  cdp?: string
  /** Installs the browser that it is to attach to. */
  engine?: () => Promise<Engine>
  /** The user's own hook, before `launch`. */
  setUp?: SetUp
  /** Opens a page, for the check that a stack with no dialect reaches the fixture site. */
  visit?(session: Session, url: string): Promise<void>
  launch(context: LaunchContext): Launch | Promise<Launch>
  /** The calls that release what a cell's calls left open on a server that outlives the cell. */
  closingCalls?: (made: MadeCall[]) => Omit<MadeCall, 'text'>[]
  /** Runs after each cell, however it ended. */
  tearDown?(context: LaunchContext): void | Promise<void>
}

export type StackFactory<Options> = (options: Options) => StackDefinition

/** A stack that is installed and ready to start. */
export interface Stack extends Pick<StackDefinition, 'closingCalls'> {
  id: string
  /** Null if only the server can say. */
  version: string | null
  versionSource?: VersionSource
  /**
   * Lends `work` the way to reach the stack for one cell, between the stack's own set-up and tear-down. `shown` is the
   * same as it may be published.
   */
  use<Value>(scope: Scope, work: (launch: Launch, shown: Launch) => Promise<Value>): Promise<Value>
}
