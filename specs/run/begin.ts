import { randomBytes } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { RunContext } from '../../reporters/run-context.ts'
import { beforeRun } from '../../reporters/upload/hooks.ts'
import type { Settings } from '../../setup/config/load.ts'
import { unredacted } from '../../setup/evidence/redacted-figures.ts'
import { createRun, type Draft, findRun, latestRunId, type SuiteId } from '../../setup/evidence/run-folder.ts'
import { SCORING_VERSION } from '../../setup/evidence/scoring-version.ts'
import { Budget } from '../../setup/witnesses/gateway/budget.ts'
import { storedUsage } from '../../setup/witnesses/gateway/spending.ts'
import type { Invocation } from './invocation.ts'
import { describeResume, describeSpending, refuseChanges, runToResume, whileBegun } from './resume.ts'
import { plannerOf } from './suite.ts'

export type Begun = Omit<RunContext, 'annotate'> & {
  /** The suite's part of the plan with its secrets, if it has any. It reaches the worker in memory, and is never written. */
  unredactedDetails?: unknown
}
type Log = (line: string) => void

export function beginReplay(suite: SuiteId, stored: NonNullable<Invocation['stored']>, scratch: boolean): Begun {
  const { dir, plan } = findRun(stored.outputDir, suite, stored.run)
  const publishTo = scratch || plan.scratch ? null : stored.publishTo
  return {
    suite,
    outputDir: stored.outputDir,
    runDir: dir,
    replay: true,
    sitting: '',
    publishTo,
    tokenCache: stored.tokenCache,
    scoring: stored.scoring ?? SCORING_VERSION,
  }
}

/** Plans a run, and makes its folder or finds the one to resume. */
export async function beginMeasuring(suite: SuiteId, settings: Settings, scratch: boolean, log: Log): Promise<Begun> {
  const { outputDir, secrets } = settings
  const earlier = settings.resume && !scratch ? runToResume(suite, outputDir, log) : undefined
  const draft = await whileBegun(outputDir, async () => {
    const fetched = scratch ? undefined : await beforeRun(settings, suite)
    if (fetched) log(fetched)
    return planAloud(suite, settings, log)
  })

  const shard = suite === 'agentic' ? (settings.shard ?? null) : null
  if (earlier) {
    refuseChanges(earlier, JSON.parse(secrets.stringify(draft.config)) as Draft['config'], shard)
    log(describeResume(earlier))
    if (suite === 'agentic' && (settings.maxTokens ?? settings.maxCost) !== undefined)
      log(describeSpending(new Budget(settings, storedUsage(earlier))))
  }
  // A run with no cell is published for its reasons, unless it would replace real results.
  const aside = scratch || (!earlier && draft.blocks.length === 0 && latestRunId(outputDir, suite) !== undefined)
  const { dir, plan } = earlier ?? createRun(outputDir, draft, { suite, scratch: aside, shard }, secrets)
  const details = unredacted(plan.details, draft.details)
  const sitting = randomBytes(6).toString('hex')
  return {
    suite,
    outputDir,
    runDir: dir,
    replay: false,
    sitting,
    publishTo: aside ? null : outputDir,
    tokenCache: 'write',
    scoring: SCORING_VERSION,
    ...(!isDeepStrictEqual(details, plan.details) && { unredactedDetails: details }),
  }
}

/** Plans a run and tells the user its size, which is all that a dry run does. */
export async function planAloud(suite: SuiteId, settings: Settings, log: Log): Promise<Draft> {
  const { announcement, ...draft } = await (await plannerOf(suite)).plan(settings)
  for (const line of announcement) log(settings.secrets.redact(line))
  return draft
}
