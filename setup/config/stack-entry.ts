import { z } from 'zod'
import { hook } from '../base/hook.ts'
import type { SetUp } from '../stacks/provision.ts'
import { presetsShape } from '../witnesses/tap/connection.ts'

export const idSchema = z.string().regex(/^\w[\w.@-]*$/, 'expected letters, digits, dots and dashes')

const strings = z.record(z.string(), z.string())
const filled = z.string().min(1)

/** One entry of the config file's `stacks`. A server of an MCP client's config is read into the same form. */
export const stackEntrySchema = z
  .strictObject({
    id: idSchema,
    command: filled.optional(),
    package: filled.optional(),
    url: filled.optional(),
    /** A command line, which an agent runs anew for each call. */
    cli: filled.optional(),
    /** What tells an agent how to use that command line: a file, or a folder with a SKILL.md. */
    skill: filled.optional(),
    extends: filled.optional(),
    args: z.array(z.string()).optional(),
    env: strings.optional(),
    headers: strings.optional(),
    cwd: filled.optional(),
    /** Which of the package's commands, if it has several. Of a `cli`, the name that an agent types. */
    bin: filled.optional(),
    /** Of a package, the release to install. Of a command or a URL, a label. */
    version: filled.optional(),
    checkout: filled.optional(),
    cdp: filled.optional(),
    /** Says that a server is a tool that runs code, or that a variant of one no longer is. */
    kind: z.enum(['mcp', 'code']).optional(),
    remote: z.boolean().optional(),
    ...presetsShape,
    setUp: hook<SetUp>().optional(),
  })
  .refine((entry) => {
    const ways = [entry.command, entry.package, entry.url, entry.cli].filter(Boolean).length
    return ways === 1 || (ways === 0 && Boolean(entry.extends ?? entry.setUp))
  }, 'expected one of command, package, url, cli and extends')

export type StackEntry = z.infer<typeof stackEntrySchema>
