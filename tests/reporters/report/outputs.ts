import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect } from 'vitest'
import { paperStack } from '../../support/stacks.ts'
import { Workspace } from '../../support/workspace.ts'

/** Real files of the fidelity, timing and detection suites, as they were published. */
const DATA = join(import.meta.dirname, 'data')

const TASKS = 'catalogue-last-page,book-upc-table,quote-form-submit'

/** Two stand-in stacks, of which the second crashes on one task. Neither can fill in the form. */
export function configurePaper(workspace) {
  workspace.config({ stacks: [paperStack(), paperStack('broken', { FAULT: 'exit', ONLY_ON: 'book-upc-table' })] })
}

/** Runs the suite once for a test file. The returned function gives a fresh copy of its `agentic.json`. */
export function measuredOnce() {
  let workspace
  beforeAll(async () => {
    workspace = new Workspace()
    configurePaper(workspace)
    const { exitCode, all } = await workspace.suite('agentic', { AGENTIC_STACKS: 'paper,broken', AGENTIC_TASKS: TASKS })
    expect(exitCode, all).toBe(0)
  })
  afterAll(() => workspace.remove())
  return () => {
    const document = workspace.json('output/agentic.json')
    // Three tasks stand for a whole set, which would take twice as long.
    document.harness.whole_task_sets = true
    return document
  }
}

export function published(file) {
  return JSON.parse(readFileSync(join(DATA, file), 'utf8'))
}

/** Fills a workspace's output folder with suite files, and returns the folder. */
export function outputOf(workspace, files) {
  for (const [name, content] of Object.entries(files)) {
    workspace.write(`output/${name}`, typeof content === 'string' ? content : JSON.stringify(content))
  }
  if ('report.json' in files)
    cpSync(join(DATA, 'screenshots'), workspace.path('output/screenshots'), { recursive: true })
  return workspace.path('output')
}

export function everySuite(agentic) {
  const others = ['fidelity.json', 'benchmark.json', 'report.json'].map((file) => [file, published(file)])
  return { 'agentic.json': agentic, ...Object.fromEntries(others) }
}
