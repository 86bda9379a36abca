import { existsSync, realpathSync } from 'node:fs'
import { basename, delimiter, dirname, join, resolve } from 'node:path'
import { readPackage } from '../process/npm-package.ts'

/** These run the script that they are given. */
const RUNNER = /^(node(js)?|bun|deno|tsx|ts-node|jiti|vite-node)(\.exe|\.cmd)?$/
/** These packages start or relay another server, so their version is not the stack's. */
const GO_BETWEEN = /^(npm|pnpm|yarn|corepack|cross-env|dotenv-cli|env-cmd|nodemon|mcp-remote|mcp-proxy|supergateway)$/
const TAKES_VALUE = /^(-r|-C|--(require|import|(experimental-)?loader|conditions|env-file|tsconfig))$/
const INSTALLED = /[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+$/

/**
 * The version of the package that a command runs: one under node_modules, or one that names the script as a `bin`. Any
 * other script merely lies near a package.json.
 */
export function versionOfCommand([command = '', ...args]: string[], folder: string): string | null {
  if (RUNNER.test(basename(command))) {
    const at = args.findIndex((arg, index) => !/^(-|run$)/.test(arg) && !TAKES_VALUE.test(args[index - 1] ?? ''))
    return at < 0 ? null : versionOfCommand([resolve(folder, args[at] ?? ''), ...args.slice(at + 1)], folder)
  }
  const places = command === basename(command) ? (process.env.PATH ?? '').split(delimiter) : ['']
  const path = places.map((place) => resolve(folder, place, command)).find(existsSync)
  const owner = path && ownerOf(realpathSync(path))
  if (!owner || GO_BETWEEN.test(owner.name)) return null
  return RUNNER.test(owner.name) ? versionOfCommand([owner.name, ...args], folder) : owner.version || null
}

function ownerOf(script: string): ReturnType<typeof readPackage> | undefined {
  for (let dir = script; dir !== dirname(dir) && basename(dir) !== 'node_modules'; dir = dirname(dir)) {
    const found = packageIn(dir)
    if (found && (INSTALLED.test(dir) || Object.values(found.bins).includes(script))) return found
  }
  return undefined
}

function packageIn(dir: string): ReturnType<typeof readPackage> | undefined {
  try {
    return existsSync(join(dir, 'package.json')) ? readPackage(dir) : undefined
  } catch {
    // Someone else's broken package.json is no reason to skip the stack.
    return undefined
  }
}
