import { join } from 'node:path'
import { messageOf } from '../../setup/base/usage-error.ts'
import type { Settings } from '../../setup/config/load.ts'
import { DamagedEvidence, readCell, sealCell, type StoredCell } from '../../setup/evidence/cell-folder.ts'
import { ownBlocks, readRun, type RunFolder } from '../../setup/evidence/run-folder.ts'
import { cachedCounter, type CountTokens } from '../../setup/evidence/tokens.ts'
import type { CellOutcome, RunContext } from './context.ts'
import { type ScoreCell, scoreSealed, withMovedFigures } from './redaction.ts'
import type { Measurer, PlannedCell, Scorer, Suite } from './suite.ts'

export interface Taken<Result> extends CellOutcome {
  record?: Result
}

/** A plan, with its cells by id. */
interface Layout<Plan, Cell> {
  plan: Plan
  cells: Map<string, Cell>
}

/** A replay is given no settings, as it needs no config. */
export async function openRun<Plan, Cell extends PlannedCell, Result>(
  suite: Suite<Plan, Cell, Result>,
  context: RunContext,
  settings?: Settings,
): Promise<Run<Plan, Cell, Result>> {
  return new Run(suite, (await suite.scorer()).scorer, context, settings)
}

/** The cells of the run in hand. Measuring, resuming and replaying differ only inside `take`. */
export class Run<Plan, Cell extends PlannedCell, Result> {
  /** Those of this shard, in order. */
  readonly blocks: Cell[][]
  readonly plan: Plan
  #suite: Suite<Plan, Cell, Result>
  #scorer: Scorer<Plan, Cell, Result>
  #context: RunContext
  #settings: Settings | undefined
  #folder: RunFolder
  /** The stored plan is scored by, and the drafted one, which has its secrets, is measured by. */
  #layouts: { stored: Layout<Plan, Cell>; drafted: Layout<Plan, Cell> }
  #countTokens: CountTokens
  #measurer: Promise<Measurer<Cell, Result>> | undefined
  #stopped: string | undefined

  constructor(
    suite: Suite<Plan, Cell, Result>,
    scorer: Scorer<Plan, Cell, Result>,
    context: RunContext,
    settings: Settings | undefined,
  ) {
    const { runDir, tokenCache, tokenFile = join(runDir, 'token-cache'), unredactedDetails } = context
    const layoutOf = (details: unknown): Layout<Plan, Cell> => {
      const plan = scorer.planSchema.parse(details)
      return { plan, cells: new Map(scorer.cells(plan).map((cell) => [cell.id, cell])) }
    }
    this.#suite = suite
    this.#scorer = scorer
    this.#context = context
    this.#settings = settings
    this.#folder = readRun(runDir)
    const { details, blocks, shard } = this.#folder.plan
    const stored = layoutOf(details)
    this.#layouts = { stored, drafted: unredactedDetails ? layoutOf(unredactedDetails) : stored }
    this.plan = stored.plan
    this.blocks = ownBlocks(blocks, shard).map((ids) => ids.map((id) => cellIn(stored, id)))
    this.#countTokens = cachedCounter(tokenFile, { writable: tokenCache === 'write' })
  }

  /** Scores the cell's stored evidence. If there is none it is measured first, and is on disk when this returns. */
  async take({ id }: Cell, signal: AbortSignal): Promise<Taken<Result>> {
    const taken: Taken<Result> = { cell: id }
    try {
      taken.record = (await this.#stored(taken)) ?? (await this.#measured(taken, signal))
      if (taken.record !== undefined) taken.verdict = this.#scorer.verdict(taken.record)
    } catch (error) {
      taken.error = this.#settings?.secrets.redact(messageOf(error)) ?? messageOf(error)
    }
    return taken
  }

  async close(): Promise<void> {
    await this.#measurer?.then(
      (measurer) => measurer.close?.(),
      () => {},
    )
  }

  async #stored(taken: Taken<Result>): Promise<Result | undefined> {
    const { runDir, replay } = this.#context
    let evidence: StoredCell | undefined
    try {
      evidence = readCell(runDir, taken.cell)
    } catch (error) {
      if (!(error instanceof DamagedEvidence)) throw error
      if (!replay) return undefined
      taken.source = 'damaged'
      throw error
    }
    if (!evidence) {
      if (!replay) return undefined
      taken.source = 'missing'
      throw new Error(`The evidence of ${taken.cell} is missing, and a replay never measures.`)
    }
    taken.source = 'stored'
    const result = await this.#score(taken.cell, evidence)
    return replay || !this.#scorer.isVoid?.(result) ? result : undefined
  }

  async #measured(taken: Taken<Result>, signal: AbortSignal): Promise<Result | undefined> {
    const settings = this.#settings
    if (!settings) throw new Error('A run cannot measure with no settings')
    const { drafted } = this.#layouts
    const cell = cellIn(drafted, taken.cell)
    const measurer = await (this.#measurer ??= this.#suite
      .measurer()
      .then(({ open }) => open({ plan: drafted.plan, run: this.#folder, settings })))
    for (;;) {
      this.#stopped ??= signal.aborted ? 'it was interrupted' : measurer.whyStop?.()
      if (this.#stopped !== undefined) {
        taken.stopped = this.#stopped
        return undefined
      }
      taken.source = 'measured'
      const evidence = await this.#attempt(cell, measurer, settings, signal)
      if (!evidence) continue
      const result = await this.#score(cell.id, evidence)
      if (!measurer.again?.(cell, result, evidence)) return result
    }
  }

  /** Nothing if it was interrupted. */
  async #attempt(
    cell: Cell,
    measurer: Measurer<Cell, Result>,
    { secrets }: Settings,
    signal: AbortSignal,
  ): Promise<StoredCell | undefined> {
    const raw = await measurer.measure(cell, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error
    })
    if (!raw || signal.aborted) return undefined
    const files = await withMovedFigures(this.#scoring(cell.id), cell.id, raw, this.#layouts, secrets)
    try {
      return sealCell(this.#context.runDir, cell.id, files, this.#context.sitting, secrets)
    } catch (error) {
      this.#stopped ??= 'evidence could not be written'
      throw error
    }
  }

  async #score(id: string, evidence: StoredCell): Promise<Result> {
    return this.#scorer.resultSchema.parse(
      await scoreSealed(this.#scoring(id), evidence, this.#layouts.stored, this.#countTokens),
    )
  }

  #scoring(id: string): ScoreCell<Layout<Plan, Cell>, Result> {
    const { runDir, scoring } = this.#context
    const evidenceOf = (other: string): StoredCell | undefined => readCell(runDir, other)
    return (evidence, layout, count) =>
      this.#scorer.score(evidence, {
        plan: layout.plan,
        cell: cellIn(layout, id),
        countTokens: count,
        scoring,
        evidenceOf,
      })
  }
}

function cellIn<Cell>({ cells }: Layout<unknown, Cell>, id: string): Cell {
  const cell = cells.get(id)
  if (!cell) throw new Error(`The plan has a cell ${id} in its blocks, and none in its details`)
  return cell
}
