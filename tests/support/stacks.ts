import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { installStack } from '../../setup/stacks/install.ts'
import { playwright } from '../../setup/stacks/playwright.ts'

/** The core tasks that need only links, and so can run on the paper stack. */
export const PAPER_TASKS = [
  'book-upc-table',
  'catalogue-last-page',
  'cheapest-mystery-book',
  'restricted-figure',
  'travel-stock-drilldown',
]

/** A config entry for the browserless stand-in in paper-stack.mjs. */
export function paperStack(id = 'paper', env = {}) {
  return { id, command: process.execPath, args: [join(import.meta.dirname, 'paper-stack.mjs')], env }
}

/** Every run of an agentic.json, with its task and stack. */
export function runsOf({ results }) {
  return results.flatMap(({ task, stack, run_details }) => run_details.map((run) => ({ task, stack, ...run })))
}

/** Starts a server that names its address on stderr, and gives that origin. */
export async function listeningAt(scope, command, args) {
  for await (const line of createInterface({ input: scope.spawn(command, args).stderr })) {
    const [origin] = /http:\/\/[\w.]+:\d+/.exec(line) ?? []
    if (origin) return origin
  }
  throw new Error(`${args[0]} ended without listening`)
}

/** Starts real Playwright MCP over streamable HTTP, from its stdio launch. */
export async function playwrightOverHttp({ command, args }, scope) {
  return {
    url: `${await listeningAt(scope, command, [...args, '--port=0', '--host=127.0.0.1', '--allowed-hosts=*'])}/mcp`,
  }
}

/** A config entry for a stack in all of whose answers a pattern is replaced. */
export function editing(id, { command, args }, FIND, REPLACE) {
  return {
    id,
    command: process.execPath,
    args: [join(import.meta.dirname, 'editing-stack.ts'), command, ...args],
    env: { FIND, REPLACE },
  }
}

/** The command that starts real Playwright MCP. */
export async function realPlaywright(workspace) {
  const settings = await workspace.settings()
  const stack = await installStack(playwright(settings), settings)
  return stack.use({ work: '.' }, async (launch) => launch)
}
