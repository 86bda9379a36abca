import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readInputFile, statsOf } from '../base/input-file.ts'
import type { Scope } from '../process/scope.ts'
import { isCliLaunch, type Launch } from '../witnesses/tap/connection.ts'

/** Gives a command line a copy of its skill in the cell, in the form that agents load. With none, the skill points to its help. */
export function placeSkill(launch: Launch, scope: Scope): Launch {
  if (!isCliLaunch(launch)) return launch
  const { name, skill } = launch.cli
  const folder = scope.folder(join('skills', name))
  // A single file may lie beside the user's tasks, so its folder is never copied.
  if (skill && statsOf(skill)?.isDirectory()) cpSync(skill, folder, { recursive: true, dereference: true })
  const text = skill ? readSkill(skill, `The skill of ${name}`) : `Run \`${name} --help\` to learn its commands.\n`
  // Codex passes over a skill that has no such head.
  const head = `---\nname: ${name}\ndescription: Drive a web browser with the command ${name}.\n---\n\n`
  writeFileSync(join(folder, 'SKILL.md'), text.startsWith('---\n') ? text : head + text)
  return { ...launch, cli: { ...launch.cli, skill: folder } }
}

/** `path` is a file, or a folder with a SKILL.md. */
export function readSkill(path: string, setting: string): string {
  const text = readInputFile(statsOf(path)?.isDirectory() ? join(path, 'SKILL.md') : path, setting)
  // A blank line above the head, or a space after its dashes, would hide it.
  return text.replace(/^\s*---[ \t]*\n/, '---\n')
}
