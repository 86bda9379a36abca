import { z } from 'zod'
import { hook } from '../base/hook.ts'

const strings = z.record(z.string(), z.string())
const filled = z.string().min(1)

/** What a set-up hook returns: how this one cell differs from the stack's entry. */
export const provisionSchema = z.strictObject({
  /** The address of the browser to drive. */
  cdp: filled.optional(),
  /** The address of the server. */
  url: filled.optional(),
  /** Further arguments. */
  args: z.array(z.string()).optional(),
  /** Further variables. */
  env: strings.optional(),
  /** Further headers. */
  headers: strings.optional(),
  /** The hook has itself given the saved login to the browser. */
  loggedIn: z.boolean().optional(),
  /** A function that runs however the cell ends. Ctrl-C waits for it, but a second Ctrl-C and SIGKILL do not. */
  tearDown: hook<() => unknown>().optional(),
})

export type Provision = z.infer<typeof provisionSchema>

/** Runs before each cell, off the clock. */
export type SetUp = (cell: { dir: string; storageState?: string }) => Provision | void | Promise<Provision | void>
