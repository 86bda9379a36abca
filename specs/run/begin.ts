import { randomBytes } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { beforeRun } from '../../reporters/upload/hooks.ts'
import type { Settings } from '../../setup/config/load.ts'
import { unredacted } from '../../setup/evidence/redacted-figures.ts'
import { createRun, type Draft, findRun, latestRunId } from '../../setup/evidence/run-folder.ts'
import { SCORING_VERSION } from '../../setup/evidence/scoring-version.ts'
import type { RunContext } from './context.ts'
import { describeResume, refuseChanges, runToResume, whileBegun } from './resume.ts'
import type { Suite } from './suite.ts'

export interface StoredRun extends Pick<RunContext, 'outputDir' | 'publishTo' | 'tokenCache' | 'tokenFile'> {
  /** A run id, or `latest`. */
  run: string
  /** The scoring version, if not the latest. */
  scoring?: number
}

type Log = (line: string) => void

/** The run that `--replay` names, if it is given. */
export function replayIn({ outputDir, replay }: Settings): StoredRun | undefined {
  return replay ? { outputDir, run: replay, publishTo: outputDir, tokenCache: 'write' } : undefined
}

export function beginReplay({ id }: Suite, stored: StoredRun, scratch: boolean): RunContext {
  const { dir, plan } = findRun(stored.outputDir, id, stored.run)
  return {
    suite: id,
    outputDir: stored.outputDir,
    runDir: dir,
    replay: true,
    sitting: '',
    publishTo: scratch || plan.scratch ? null : stored.publishTo,
    tokenCache: stored.tokenCache,
    tokenFile: stored.tokenFile,
    scoring: stored.scoring ?? SCORING_VERSION,
  }
}

/** Plans a run, and makes its folder or finds the one to resume. */
export async function beginMeasuring(
  suite: Suite,
  settings: Settings,
  scratch: boolean,
  log: Log,
): Promise<RunContext> {
  const { outputDir, secrets, shard = null } = settings
  const earlier = settings.resume && !scratch ? runToResume(suite.id, outputDir, log) : undefined
  const draft = await whileBegun(outputDir, async () => {
    const fetched = scratch
      ? undefined
      : await beforeRun(settings, suite.keepsFile?.(settings) ? suite.file : undefined)
    if (fetched) log(fetched)
    return planAloud(suite, settings, log)
  })

  if (earlier) {
    refuseChanges(earlier, JSON.parse(secrets.stringify(draft.config)) as Draft['config'], shard)
    const planner = await suite.planner()
    for (const line of [describeResume(earlier), ...(planner.onResume?.(earlier, settings) ?? [])]) log(line)
  }
  // A run with no cell is published for its reasons, unless it would replace real results.
  const aside = scratch || (!earlier && draft.blocks.length === 0 && latestRunId(outputDir, suite.id) !== undefined)
  const { dir, plan } = earlier ?? createRun(outputDir, draft, { suite: suite.id, scratch: aside, shard }, secrets)
  const details = unredacted(plan.details, draft.details)
  return {
    suite: suite.id,
    outputDir,
    runDir: dir,
    replay: false,
    sitting: randomBytes(6).toString('hex'),
    publishTo: aside ? null : outputDir,
    tokenCache: 'write',
    scoring: SCORING_VERSION,
    ...(!isDeepStrictEqual(details, plan.details) && { unredactedDetails: details }),
  }
}

/** Plans a run and tells the user its size, which is all that a dry run does. */
export async function planAloud(suite: Suite, settings: Settings, log: Log): Promise<Draft> {
  const { announcement, ...draft } = await (await suite.planner()).plan(settings)
  for (const line of announcement) log(settings.secrets.redact(line))
  return draft
}
