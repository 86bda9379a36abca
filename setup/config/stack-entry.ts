import { z } from 'zod'

export const idSchema = z.string().regex(/^\w[\w.@-]*$/, 'expected letters, digits, dots and dashes')

export function hook<Hook>(): z.ZodCustom<Hook, Hook> {
  return z.custom<Hook>((value) => typeof value === 'function', 'expected a function')
}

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

/** One entry of the config file's `stacks`. A server of an MCP client's config is read into the same form. */
export const stackEntrySchema = z
  .strictObject({
    id: idSchema,
    command: filled.optional(),
    package: filled.optional(),
    url: filled.optional(),
    extends: filled.optional(),
    args: z.array(z.string()).optional(),
    env: strings.optional(),
    headers: strings.optional(),
    cwd: filled.optional(),
    /** Which of the package's commands, if it has several. */
    bin: filled.optional(),
    /** Of a package, the release to install. Of a command or a URL, a label. */
    version: filled.optional(),
    checkout: filled.optional(),
    cdp: filled.optional(),
    remote: z.boolean().optional(),
    setUp: hook<SetUp>().optional(),
  })
  .refine((entry) => {
    const ways = [entry.command, entry.package, entry.url].filter(Boolean).length
    return ways === 1 || (ways === 0 && Boolean(entry.extends ?? entry.setUp))
  }, 'expected one of command, package, url and extends')

export type StackEntry = z.infer<typeof stackEntrySchema>
