import { z } from 'zod'
import { hook } from '../base/hook.ts'
import type { SetUp } from '../stacks/provision.ts'
import { presetsShape } from '../witnesses/tap/connection.ts'

export const idSchema = z.string().regex(/^\w[\w.@-]*$/, 'expected letters, digits, dots and dashes')

const strings = z.record(z.string(), z.string())
const filled = z.string().min(1)

/**
 * One entry of the config file's `stacks`, with one of `command`, `package`, `url`, `cli` and `extends`. `${VAR}` in a
 * text comes from the environment or `.env`. A server of an MCP client's config is read into the same form.
 */
export const stackEntrySchema = z
  .strictObject({
    /** Its name in `--stacks` and in results. */
    id: idSchema,
    /** The program of an MCP server. */
    command: filled.optional(),
    /** The npm spec of an MCP server, such as `my-mcp@1.4.0`. */
    package: filled.optional(),
    /** The address of an MCP server, over streamable HTTP. It may redirect only within its origin. */
    url: filled.optional(),
    /**
     * A command line, which an agent runs anew for each call. It is handed all of its standard input, even if it reads
     * none.
     */
    cli: filled.optional(),
    /**
     * What tells an agent how to use that command line: a file, or a folder with a `SKILL.md`. Without one, the agent is
     * told to run `--help`.
     */
    skill: filled.optional(),
    /**
     * The stack of which this is a variant. `args` and `firstCalls` are appended to that stack's, and `env`, `headers`
     * and `fixedArgs` are merged.
     */
    extends: filled.optional(),
    /**
     * Its arguments. Here and in `env`, `{chromium}` becomes the browser that every stack uses, `{dir}` the cell's
     * throwaway folder, and `{cdp}` the CDP address. `{storageState}` becomes the saved login as a file, and `{profile}`
     * the same as a Chromium profile.
     */
    args: z.array(z.string()).optional(),
    /** Its variables. Beside these it gets only `PATH`, `HOME`, `TMPDIR`, `LANG` and `CHROME_BIN`. */
    env: strings.optional(),
    /** Sent with each request to `url`. */
    headers: strings.optional(),
    /** Where it starts. By default a command starts in the config's folder, and a package in the cell's. */
    cwd: filled.optional(),
    /** Which of the package's commands, if it has several. Of a `cli`, the name that an agent types. */
    bin: filled.optional(),
    /** Of a package, the release to install. Of a command or a URL, your label for it. */
    version: filled.optional(),
    /**
     * A folder that you have built, to run in place of the package or of the command's own folder. Its commit is the
     * version.
     */
    checkout: filled.optional(),
    /**
     * The address of a running browser to drive. `chrome-devtools` and `agent-browser` then keep that browser's window
     * size.
     */
    cdp: filled.optional(),
    /** `'code'` publishes a server as a tool that runs code. `'mcp'` says that a variant of one no longer is. */
    kind: z.enum(['mcp', 'code']).optional(),
    /** Its browser runs elsewhere, so its memory and CPU time are not measured. */
    remote: z.boolean().optional(),
    ...presetsShape,
    /**
     * A function that runs before each cell and each probe, off the clock, and is given `{ dir, storageState }`. It has
     * `WIREBENCH_PROBE_TIMEOUT` seconds. If it fails in the probe the stack is skipped, and in a cell that is a harness
     * error.
     */
    setUp: hook<SetUp>().optional(),
  })
  .refine((entry) => {
    const ways = [entry.command, entry.package, entry.url, entry.cli].filter(Boolean).length
    return ways === 1 || (ways === 0 && Boolean(entry.extends ?? entry.setUp))
  }, 'expected one of command, package, url, cli and extends')

export type StackEntry = z.infer<typeof stackEntrySchema>
