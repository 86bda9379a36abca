import type { Agent } from './agent.ts'

/** Loaded when chosen, so that a scripted run does not pay for the model clients. */
export const agents: Record<string, () => Promise<Agent>> = {
  scripted: async () => (await import('./scripted/agent.ts')).scripted,
  'scripted-per-field': async () => (await import('./scripted/agent.ts')).scriptedPerField,
  'claude-code-cli': async () => (await import('./cli/claude-code.ts')).claudeCode,
  'claude-code-on-demand': async () => (await import('./cli/claude-code-on-demand.ts')).claudeCodeOnDemand,
  'codex-cli': async () => (await import('./cli/codex.ts')).codex,
  opencode: async () => (await import('./cli/opencode.ts')).opencode,
  'qwen-code': async () => (await import('./cli/qwen-code.ts')).qwenCode,
  'chat-loop': async () => (await import('./chat-loop.ts')).chatLoop,
}
