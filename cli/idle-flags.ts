import type { Command } from 'commander'
import type { Settings } from '../setup/config/load.ts'
import { loadSettings } from '../specs/settings.ts'
import type { Need } from '../specs/run/suite.ts'
import { allSettings } from '../specs/settings.ts'
import { SUITES } from '../specs/suites.ts'
import { UsageError } from '../setup/base/usage-error.ts'

/** `--resume` and `--dry-run` beside a replay are refused when the settings are loaded. */
const READ_BY_REPLAY = ['replay', 'outputDir', 'configFile', 'strict', 'jobs', 'forceUpload', 'uploadEvidence']

const NEEDS: Need[] = [
  {
    of: ['baseUrl', 'models', 'liftResultLimits', 'maxTokens', 'maxCost'],
    isMet: usesModel,
    otherwise:
      'here, as no agent uses a model. Name one that does, as in --agents chat-loop, or give --base-url with no agents named',
  },
  ...SUITES.flatMap(({ needs = [] }) => needs),
  {
    of: ['forceUpload', 'uploadEvidence'],
    isMet: ({ s3Bucket }) => s3Bucket !== undefined,
    otherwise: 'without a bucket to upload to. Set S3_BUCKET, or leave the flag out',
  },
]

/** Loads the settings for a command, and refuses a flag that the other settings leave with nothing to do. */
export async function settingsFor(command: Command): Promise<Settings> {
  const settings = await loadSettings()
  await refuseIdleFlags(command, settings)
  return settings
}

export async function refuseIdleFlags(command: Command, settings: Settings): Promise<void> {
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === 'cli')
  const replays =
    settings.replay !== undefined && command.options.some(({ long, hidden }) => long === '--replay' && !hidden)
  for (const [key, { flag }] of allSettings) {
    const name = given.find(({ flags }) => flags === flag)?.long
    if (!name) continue
    if (replays && !READ_BY_REPLAY.includes(key)) {
      throw new UsageError(
        `${name} does nothing beside WIREBENCH_REPLAY (--replay), which grades a stored run as it was planned. Give only one of them.`,
      )
    }
    const need = NEEDS.find(({ of }) => of.some((own) => own === key))
    if (need && !(await need.isMet(settings))) throw new UsageError(`${name} does nothing ${need.otherwise}.`)
  }
}

async function usesModel(settings: Settings): Promise<boolean> {
  const { candidatesOf } = await import('../setup/config/agent-selection.ts')
  return (await candidatesOf(settings)).some(({ decides }) => decides === 'model')
}
