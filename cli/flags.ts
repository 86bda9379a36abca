import { type Command, Option } from 'commander'
import { describeDefault, type Setting } from '../setup/config/setting.ts'
import { allSettings, settingGroups } from '../setup/config/settings/table.ts'
import { UsageError } from '../setup/config/usage-error.ts'

/** Gives a command the flags of some settings. Each one sets its variable, which is how it reaches Vitest's workers. */
export function addSettingFlags(
  command: Command,
  settings: Setting[] = allSettings.map(([, setting]) => setting),
): Command {
  for (const setting of settings) {
    const { flag, env, help } = setting
    if (!flag) continue
    const shown = describeDefault(setting)
    const option = new Option(flag, shown ? `${help} (default: ${shown})` : help)
    if (settings.length === allSettings.length) option.helpGroup(`${groupOf(setting)}:`)
    command.addOption(option).on(`option:${option.name()}`, (value?: string) => {
      if (value?.trim() === '') throw new UsageError(`${option.long} is empty. Give it a value, or leave it out.`)
      process.env[env] = value ?? '1'
    })
  }
  return command
}

function groupOf(setting: Setting): string | undefined {
  return Object.entries(settingGroups).find(([, group]) => Object.values<Setting>(group).includes(setting))?.[0]
}
