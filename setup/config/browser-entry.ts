import { z } from 'zod'

const id = z.string().regex(/^\w[\w.@-]*$/, 'expected letters, digits, dots and dashes')
const strings = z.record(z.string(), z.string())
const cdp = {
  id,
  /** The library that connects. Puppeteer by default. */
  client: z.enum(['playwright', 'puppeteer']).optional(),
  /** For an engine that holds one page for each connection. */
  connectionPerPage: z.boolean().optional(),
}

/** One entry of the config file's `browsers`. */
export const browserConfigSchema = z.union(
  [
    z.strictObject({ ...cdp, url: z.url({ protocol: /^(http|ws)s?$/ }), headers: strings.optional() }),
    z.strictObject({
      ...cdp,
      command: z.string(),
      args: z
        .array(z.string())
        .refine(
          (args) => args.some((arg) => arg.includes('{port}')),
          'expected {port} in one of them, for the CDP port',
        ),
      env: strings.optional(),
    }),
    /** A program that prints a page's HTML, for the engines suite. */
    z.strictObject({
      id,
      fetch: z.string(),
      args: z
        .array(z.string())
        .refine((args) => args.some((arg) => arg.includes('{url}')), 'expected {url} in one of them, for the page'),
      env: strings.optional(),
      version: z.string().optional(),
    }),
    /** A built-in browser with more flags. */
    z.strictObject({ id, extends: z.string(), args: z.array(z.string()) }),
  ],
  'expected { id, url } for a CDP endpoint, { id, command, args } for a program that serves one, { id, fetch, args } for one that prints a page, or { id, extends, args }',
)

export type BrowserConfig = z.infer<typeof browserConfigSchema>
