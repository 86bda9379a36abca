import { type Command, Option } from 'commander'
import { describeDefault, type Setting } from '../setup/config/setting.ts'
import { commandsTaking } from './command-settings.ts'
import { settingGroups } from '../specs/settings.ts'
import { UsageError } from '../setup/base/usage-error.ts'

/** Gives a command the flags of the settings that it reads. Each sets its variable, so that plain `vitest` has the same settings. */
export function addSettingFlags(command: Command): Command {
  for (const [title, group] of Object.entries(settingGroups)) {
    for (const [key, setting] of Object.entries<Setting>(group)) {
      const { flag, env, help, isList } = setting
      if (!flag || !commandsTaking(key).includes(command.name())) continue
      const shown = describeDefault(setting)
      const option = new Option(flag, shown ? `${help} (default: ${shown})` : help).helpGroup(`${title}:`)
      if (isList) option.argParser((value, earlier: string[] | undefined) => [...(earlier ?? []), value])
      command.addOption(option).on(`option:${option.name()}`, (value?: string) => {
        if (value?.trim() === '') throw new UsageError(`${option.long} is empty. Give it a value, or leave it out.`)
        process.env[env] = isList ? command.getOptionValue(option.attributeName()).join(',') : (value ?? '1')
      })
    }
  }
  return command
}

/** Commander would keep the last of two values, and call another command's flag unknown. */
export function refuseStrayFlags({ commands }: Command): void {
  const owned = commands.flatMap((command) => command.options.map((option) => ({ command, option })))
  for (const { command, option } of owned) refuseSecondValue(command, option)
  for (const [name, owners] of Map.groupBy(owned, ({ option }) => option.name())) {
    const takers = owners.map(({ command }) => command.name()).sort()
    for (const command of commands.filter((other) => !takers.includes(other.name()))) {
      command.addOption(new Option(`--${name} [value]`).hideHelp()).on(`option:${name}`, () => {
        throw new UsageError(
          `"wirebench ${command.name()}" does not take --${name}. Leave it out, or use a command that does: ${takers.join(', ')}.`,
        )
      })
    }
  }
}

function refuseSecondValue(command: Command, option: Option): void {
  let first: string | undefined
  command.on(`option:${option.name()}`, (value?: string | null) => {
    if (typeof value !== 'string' || Array.isArray(command.getOptionValue(option.attributeName()))) return
    first ??= value
    if (value !== first)
      throw new UsageError(`${option.long} takes one value, and was given "${first}" and "${value}". Keep one of them.`)
  })
}
