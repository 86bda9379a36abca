#!/usr/bin/env node
// Plain JavaScript, so that a Node too old for the rest can still start it and fetch a newer one.
import { existsSync, mkdirSync } from 'node:fs'
import module from 'node:module'
import { join } from 'node:path'
import { cacheFolder, isSupported, refuseWindows, runOnSupportedNode } from './supported-node.js'

refuseWindows()
if (isSupported(process.versions.node)) {
  keepCompiledCode()
  const source = new URL('main.ts', import.meta.url)
  await import(existsSync(source) ? source : new URL('../dist/cli/main.js', import.meta.url))
} else {
  await runOnSupportedNode()
}

/** Has Node keep what it compiles. It is code that will be run, so nobody else may write there. */
function keepCompiledCode() {
  if (process.env.NODE_COMPILE_CACHE) return
  try {
    const folder = join(cacheFolder(), 'compiled')
    mkdirSync(cacheFolder(), { recursive: true })
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    module.enableCompileCache(folder)
    // Threads and Vitest's workers take it from here.
    process.env.NODE_COMPILE_CACHE = folder
  } catch {
    // A read-only cache costs only time.
  }
}
