import { installAgents } from '../../../setup/config/agent-selection.ts'

export async function install(settings) {
  await installAgents({ ...settings, agents: ['claude-code-cli', 'codex-cli', 'opencode', 'qwen-code'] })
}
