import { cpSync } from 'node:fs'
import { join } from 'node:path'
import type { Scope } from '../../process/scope.ts'
import type { Shell } from '../agent.ts'

/** Read is how Claude Code looks at a saved snapshot or a screenshot. */
const TOOLS = 'Bash,Read,Skill'

/** Installs the skill as the user's own, and gives the arguments with which Claude Code has a shell and loads it. */
export function shellArguments({ name, skill, hidden }: Shell, scope: Scope, home: string): string[] {
  cpSync(skill, join(home, 'skills', name), { recursive: true })
  const settings = {
    disableBundledSkills: true,
    skillOverrides: { 'plugin-authoring': 'off' },
    includeGitInstructions: false,
    // Read is outside of the sandbox, so it is allowed only in this cell's folder.
    permissions: { allow: ['Bash', 'Skill', `Read(/${scope.dir}/**)`] },
    ...(hidden && {
      sandbox: {
        enabled: true,
        failIfUnavailable: true,
        allowUnsandboxedCommands: false,
        filesystem: { allowWrite: [scope.folder('tmp')], denyRead: hidden },
      },
    }),
  }
  return ['--tools', TOOLS, '--setting-sources', 'user', '--settings', JSON.stringify(settings)]
}
