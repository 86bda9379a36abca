import type { Agent } from './agent.ts'

/** Loaded when chosen, so that a scripted run does not pay for the model clients. */
export const agents: Record<string, () => Promise<Agent>> = {
  /** Follows each task's playbook, with no model. */
  scripted: async () => (await import('./scripted/agent.ts')).scripted,
  /** The same, but with one call and one fresh look for each field of a form. */
  'scripted-per-field': async () => (await import('./scripted/agent.ts')).scriptedPerField,
  /**
   * Claude Code, which needs `/v1/messages` of the model server. It swaps a result of over about 50,000 characters for a
   * 2 KB preview, even with `--lift-result-limits`.
   */
  'claude-code-cli': async () => (await import('./cli/claude-code.ts')).claudeCode,
  /**
   * Claude Code, shown only the tools' names. It spends a turn to load a schema, which counts in task tokens from then
   * on. A real model needs a server with Anthropic's tool search.
   */
  'claude-code-on-demand': async () => (await import('./cli/claude-code-on-demand.ts')).claudeCodeOnDemand,
  /** Codex, which needs `/v1/responses`. It cuts the middle out of a result of over about 12,000 characters. */
  'codex-cli': async () => (await import('./cli/codex.ts')).codex,
  /**
   * OpenCode, which needs `/v1/chat/completions`. It keeps the first 51,200 bytes or 2,000 lines of a result, and passes
   * on its text but not its structured content. It takes only MCP servers.
   */
  opencode: async () => (await import('./cli/opencode.ts')).opencode,
  /**
   * Qwen Code, which needs `/v1/chat/completions`. It swaps a result of over about 28,000 characters, or 500,000 with
   * the limits lifted, for a 2 KB preview. It passes on both text and structured content, and takes only MCP servers.
   */
  'qwen-code': async () => (await import('./cli/qwen-code.ts')).qwenCode,
  /**
   * wirebench's own loop, which needs `/v1/chat/completions`. It has no prompt but the task and the stack's
   * instructions, and cuts nothing.
   */
  'chat-loop': async () => (await import('./chat-loop.ts')).chatLoop,
}
