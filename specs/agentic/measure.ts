import { explained } from '../../fixtures/playbook/explained.ts'
import type { SiteEvent } from '../../fixtures/site.ts'
import { fillPlaceholders } from '../../fixtures/tasks/prompt.ts'
import type { Question, Task } from '../../fixtures/tasks/task.ts'
import { type AgentResult, emptyClaim, type Shell } from '../../setup/agents/agent.ts'
import type { Settings } from '../../setup/config/load.ts'
import { OWN_SET } from '../../setup/config/own-tasks.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import { type AgenticPlan, type Cell, promptOf } from './plan-schema.ts'
import type { EvidenceFiles } from '../../setup/evidence/cell-folder.ts'
import type { Budget } from '../../setup/witnesses/gateway/budget.ts'
import { deadlineIn, now, roundMs, untilAborted } from '../../setup/base/clock.ts'
import { ownModule } from '../../setup/process/own-files.ts'
import { type Scope, withScope } from '../../setup/process/scope.ts'
import { type Sampler, startSampler } from '../../setup/witnesses/sampler/sampler.ts'
import { dialectOf } from '../../setup/dialects/table.ts'
import { needsFullPath } from '../../setup/stacks/task-files.ts'
import { withTap } from '../../setup/stacks/tapped.ts'
import { type CommandLine, isCommandLine } from '../../setup/witnesses/tap/connection.ts'
import { readConversation } from '../../setup/witnesses/tap/conversation.ts'
import type { Frame } from '../../setup/witnesses/tap/frames.ts'
import type { Tap } from '../../setup/witnesses/tap/tap.ts'
import type { Stop } from '../../setup/witnesses/stop.ts'
import type { Script } from '../../setup/dialects/play.ts'
import { agentNamed } from '../../setup/config/agent-selection.ts'
import type { Probe } from '../../setup/stacks/probe.ts'
import type { CellFile } from './cell-file.ts'
import { hiddenFromShell } from './shell.ts'
import { blameForLateTools } from './late-tools.ts'
import type { Stage } from './stage.ts'
import { withWorld } from './world.ts'

interface Job {
  cell: Cell
  plan: AgenticPlan
  stage: Stage
  settings: Settings
  budget: Budget
  signal: AbortSignal
}

/** Runs one cell and gives its raw evidence. Nothing is scored here, and nothing that it started outlives it. */
export async function measureCell(job: Job): Promise<EvidenceFiles> {
  const recording = new Recording(job)
  try {
    await recording.run()
  } catch (error) {
    recording.fail(error)
  }
  return recording.files()
}

class Recording {
  #job: Job
  #task: Task | undefined
  #question: Question
  #live: boolean
  #startedOn = new Date()
  #startedAt = now()
  #result: AgentResult = { claim: emptyClaim(), stop: null, prompt: null, endedAt: this.#startedAt }
  #check: CellFile['check'] = null
  #frames: Frame[] = []
  #events: SiteEvent[] = []
  #footprint: EvidenceFiles = {}
  #shell: CellFile['shell']
  #worldFolders: string[] = []

  constructor(job: Job) {
    const { cell, plan, stage } = job
    this.#job = job
    this.#task = stage.tasks.get(cell.block.task)
    this.#live = plan.tasks.some(({ id, live_site }) => id === cell.block.task && live_site)
    this.#question = (this.#live ? this.#task?.live?.question : this.#task?.question(plan.seed)) ?? {
      url: null,
      goal: '',
    }
  }

  async run(): Promise<void> {
    const { cell, plan, stage } = this.#job
    const world = this.#live ? undefined : this.#task?.world(plan.seed, cell.block.run)
    await this.#hook(async () => this.#task?.reset?.())
    await this.#hook(async () => this.#task?.precheck?.())
    const site = world?.serve || world?.start || world?.launch ? stage.server.mount(cell.block.task, now) : undefined
    try {
      this.#events = site?.events ?? []
      await withWorld({ world, site, pack: this.#task?.pack }, this.#job.settings, (folders) => {
        this.#worldFolders = folders
        return withScope((scope) => this.#runInScope(scope))
      })
    } finally {
      stage.server.unmount(cell.block.task)
    }
    const verdict = await this.#hook(async () => this.#task?.check?.({ reply: this.#result.claim.reply }))
    if (this.#task?.check) this.#check = { passed: verdict === true, detail: String(verdict) }
  }

  fail(error: unknown): void {
    this.#result.stop = { outcome: 'harness_error', reason: 'harness_fault', detail: messageOf(error) }
  }

  files(): EvidenceFiles {
    const { claim, stop, prompt, endedAt, files } = this.#result
    const canonical = promptOf(this.#job.plan, this.#job.cell.block.task)
    const cell: CellFile = {
      started_at: this.#startedOn.toISOString(),
      duration_ms: roundMs(Math.max(0, endedAt - this.#startedAt)),
      prompt: prompt === this.#fill(canonical) ? canonical : prompt,
      claim,
      stop,
      check: this.#check,
      contended: this.#job.settings.jobs > 1,
      shell: this.#shell,
    }
    const events = this.#events.map((event) => ({ ...event, t: roundMs(event.t - this.#startedAt) }))
    return { 'cell.json': cell, 'tap.jsonl': this.#frames, 'site.jsonl': events, ...this.#footprint, ...files }
  }

  async #runInScope(scope: Scope): Promise<void> {
    const { cell, plan, stage, settings } = this.#job
    if (cell.stack === null) return this.#runAgent(scope, null)
    const stack = stage.stacks.get(cell.stack)
    if (!stack) throw new Error(`The stack ${cell.stack} is in the plan, but no longer in the settings`)
    const byFullPath = needsFullPath(plan.stacks.find(({ id }) => id === cell.stack))
    const record = async (tap: Tap): Promise<void> => {
      const sampler = await this.#sampler(scope, tap)
      try {
        await this.#runAgent(scope, tap)
      } finally {
        if (sampler) this.#footprint = { 'footprint.json': await sampler.stop() }
      }
      this.#frames = tap.frames(this.#startedAt)
      if (cell.model !== null) this.#result.stop = blameForLateTools(this.#result.stop, this.#frames)
    }
    const hidden = (await agentNamed(cell.agent, settings)).hasShell ? this.#hidden() : null
    await withTap(stack, scope, record, { files: this.#question.files, byFullPath, hidden })
  }

  /** Only what runs below the tap is sampled, so a command line and a stack that is reached by URL have no footprint here. */
  async #sampler(scope: Scope, { connection }: Tap): Promise<Sampler | undefined> {
    if (!this.#job.settings.footprint || !('command' in connection)) return undefined
    return startSampler([scope], { below: ownModule('setup/witnesses/tap/stdio-tap') })
  }

  async #runAgent(scope: Scope, tap: Tap | null): Promise<void> {
    const { cell, plan, settings, budget } = this.#job
    const agent = await agentNamed(cell.agent, settings)
    await agent.install(settings)
    const prompt = this.#fill(promptOf(plan, cell.block.task))
    const probe = plan.stacks.find(({ id }) => id === cell.stack)
    const tools = probe?.tools_catalog ?? []
    const script = this.#script(probe)
    const connection = tap?.connection ?? null
    const shell = agent.hasShell && isCommandLine(connection) ? await this.#openShell(connection) : undefined

    this.#startedOn = new Date()
    const startedAt = (this.#startedAt = now())
    const deadline = this.#deadline()
    const signal = AbortSignal.any([this.#job.signal, deadline])
    this.#result = await agent.run({
      prompt,
      connection,
      shell,
      model: cell.model,
      script,
      toolNames: tools.map(({ name }) => String(name)),
      tapped: () => readConversation(tap?.frames(startedAt) ?? []).calls,
      files: this.#question.files,
      scope,
      settings,
      budget,
      startedAt,
      signal,
    })

    const { claim, stop } = this.#result
    const late: Stop = { outcome: 'timeout', reason: 'deadline', detail: `no answer within ${settings.taskTimeout} s` }
    if (deadline.aborted && claim.reply === null && stop?.outcome !== 'harness_error') this.#result.stop = late
  }

  async #openShell({ name, skill, shim }: CommandLine): Promise<Shell | undefined> {
    if (!shim) return undefined
    const { bin, costMs } = await shim()
    this.#shell = { command: name, shim_ms: await costMs() }
    return { name, skill, bin, hidden: this.#hidden() }
  }

  #hidden(): string[] | null {
    return hiddenFromShell(this.#job.settings)?.concat(this.#worldFolders) ?? null
  }

  #script(probe: Probe | undefined): Script | null {
    const { url, playbook } = this.#question
    const dialect = probe && dialectOf(probe, this.#job.settings)
    if (!url || !playbook || !dialect) return null
    const played = this.#task?.set === OWN_SET ? explained(playbook) : playbook
    return { url: this.#fill(url), playbook: played, dialect, catalogue: probe.tools_catalog }
  }

  #hook<Value>(hook: () => Promise<Value>): Promise<Value> {
    return untilAborted(hook(), AbortSignal.any([this.#job.signal, this.#deadline()])).catch((error: unknown) => {
      throw new Error(`A hook of the task ${this.#task?.id} failed: ${messageOf(error)}`)
    })
  }

  #deadline(): AbortSignal {
    return deadlineIn(this.#job.settings.taskTimeout)
  }

  #fill(text: string): string {
    return fillPlaceholders(text, this.#question, this.#job.stage.server.origin)
  }
}
