import { z } from 'zod'
import { hook } from '../base/hook.ts'

const strings = z.record(z.string(), z.string())
const filled = z.string().min(1)

/** What a set-up hook returns: how this one cell differs from the stack's entry. */
export const provisionSchema = z.strictObject({
  cdp: filled.optional(),
  url: filled.optional(),
  args: z.array(z.string()).optional(),
  env: strings.optional(),
  headers: strings.optional(),
  /** The hook has itself given the saved login to the browser. */
  loggedIn: z.boolean().optional(),
  tearDown: hook<() => unknown>().optional(),
})

export type Provision = z.infer<typeof provisionSchema>

/** Runs before each cell, off the clock. */
export type SetUp = (cell: { dir: string; storageState?: string }) => Provision | void | Promise<Provision | void>
