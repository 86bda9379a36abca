import type { Reporter, TestCase, TestModule, TestProject, TestSpecification, Vitest } from 'vitest/node'
import { conclude } from './conclude.ts'
import { Progress, STOPPING } from './progress.ts'
import { describeResult } from './publish.ts'
import type { CellOutcome, RunContext } from './context.ts'
import type { Settings } from '../../setup/config/load.ts'
import { loadSettings } from '../settings.ts'
import { messageOf, UsageError } from '../../setup/base/usage-error.ts'
import { lockOutput } from '../../setup/evidence/output-lock.ts'
import { hearInterrupts, INTERRUPTED, onInterrupt } from '../../setup/process/interrupts.ts'
import { isAsked } from './asked.ts'
import { beginMeasuring, beginReplay, planAloud, replayIn } from './begin.ts'
import type { Invocation } from './invocation.ts'
import type { Suite } from './suite.ts'
import { SUITES } from '../suites.ts'

/** Sits in Vitest's main process. It plans each suite before its tests start, and has it published when they end. */
export class Conductor implements Reporter {
  #vitest: Vitest
  #invocation: Invocation
  #runs = new Map<TestProject, { suite: Suite; context: RunContext; progress: Progress }>()
  #unlock: (() => void) | undefined
  #settings: Settings | undefined
  #hasRun = false
  #interrupted = false
  #measuring = false

  constructor(vitest: Vitest, invocation: Invocation) {
    this.#vitest = vitest
    this.#invocation = invocation
  }

  onInit(): void {
    this.#vitest.onClose(onInterrupt(() => this.#stop()))
  }

  async onTestRunStart(specifications: readonly TestSpecification[]): Promise<void> {
    this.#runs.clear()
    try {
      const projects = Map.groupBy(specifications, (specification) => specification.project)
      for (const [project, own] of projects) {
        const suite = SUITES.find(({ id }) => id === project.name.split(' ')[0])
        if (suite?.onlyWith && projects.size > 1 && !isAsked(suite, await loadSettings())) continue
        if (suite) await this.#begin(suite, project, this.#hasRun || (await this.#isFiltered(project, own)))
      }
    } catch (error) {
      // Vitest would bury the one message under a stack trace and "no test files found".
      console.error(error instanceof UsageError ? error.message : `The run could not start: ${messageOf(error)}`)
      process.exit(error instanceof UsageError ? 2 : 3)
    }
    this.#hasRun = this.#measuring = true
  }

  onTestModuleCollected(module: TestModule): void {
    // A filter has by now marked what it leaves out.
    const tests = [...module.children.allTests()].filter(({ options }) => options.mode !== 'skip')
    this.#runs.get(module.project)?.progress.add(tests.length)
  }

  onTestCaseResult(test: TestCase): void {
    const [outcome] = outcomeOf(test)
    const { state } = test.result()
    if (!outcome || state === 'skipped') return
    const line = this.#runs.get(test.project)?.progress.lineFor(outcome, {
      name: test.fullName,
      passed: state === 'passed',
      took: test.diagnostic()?.duration ?? 0,
    })
    if (line) this.#vitest.logger.log(line)
  }

  async onTestRunEnd(modules: readonly TestModule[], errors: readonly { message?: string }[]): Promise<void> {
    for (const [project, { suite, context }] of this.#runs) {
      const own = modules.filter((module) => module.project === project)
      const outcomes = own.flatMap((module) => [...module.children.allTests()].flatMap(outcomeOf))
      const result = await conclude(suite, context, this.#settings, {
        outcomes,
        startErrors: own.flatMap((module) => module.errors().map(({ message }) => message)),
        strayErrors: errors.map(({ message }) => String(message)),
        interrupted: this.#interrupted,
      })
      if (this.#invocation.onResult) this.#invocation.onResult(result)
      else {
        this.#vitest.logger.log(describeResult(result))
        if (result.invalid.length > 0 || result.uploadFailed) process.exitCode = 1
      }
    }
    await hearInterrupts()
    this.#unlock?.()
    this.#unlock = undefined
    this.#measuring = false
    if (this.#interrupted) process.exitCode = INTERRUPTED
    if (this.#interrupted && this.#vitest.config.watch) process.exit()
  }

  async #begin(suite: Suite, project: TestProject, scratch: boolean): Promise<void> {
    let { stored } = this.#invocation
    let context: RunContext
    if (stored) context = beginReplay(suite, stored, scratch)
    else {
      const settings = (this.#settings = await loadSettings())
      stored = replayIn(settings)
      const log = (line: string): void => this.#vitest.logger.log(line)
      if (settings.dryRun) {
        await planAloud(suite, settings, log)
        process.exit(0)
      }
      if (!scratch) this.#unlock ??= lockOutput(settings.outputDir)
      project.config.maxConcurrency = suite.reads.includes('jobs') ? settings.jobs : 1
      context = stored ? beginReplay(suite, stored, scratch) : await beginMeasuring(suite, settings, scratch, log)
    }

    const { ui, reporters } = this.#vitest.config
    const annotate =
      ui || reporters.some((reporter) => Array.isArray(reporter) && ['html', 'verbose'].includes(reporter[0]))
    project.provide('annotate', annotate)
    project.provide('run', context)
    this.#runs.set(project, { suite, context, progress: new Progress() })
  }

  async #isFiltered(project: TestProject, specifications: TestSpecification[]): Promise<boolean> {
    const { testNamePattern, tagsFilter } = this.#vitest.config
    const { testFiles } = await project.globTestFiles()
    const picksTests = specifications.some(({ testLines, testIds }) => testLines?.length || testIds?.length)
    return Boolean(testNamePattern || tagsFilter?.length) || picksTests || testFiles.length > specifications.length
  }

  #stop(): boolean {
    if (!this.#measuring || this.#runs.size === 0) return false
    this.#interrupted = true
    console.error(STOPPING)
    void this.#vitest.cancelCurrentRun('keyboard-input')
    return true
  }
}

function outcomeOf(test: TestCase): CellOutcome[] {
  const { cell, ...rest } = test.meta()
  return cell === undefined ? [] : [{ cell, ...rest }]
}
