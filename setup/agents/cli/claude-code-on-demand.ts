import { TOOL_SEARCH } from '../../witnesses/gateway/tool-search.ts'
import type { Agent } from '../agent.ts'
import { claudeCodeProgram } from './claude-code.ts'
import { programAgent } from './program.ts'

export const claudeCodeOnDemand: Agent = programAgent({
  ...claudeCodeProgram,
  id: 'claude-code-on-demand',
  note: `claude-code-on-demand is shown only the names of a stack's tools, and spends a turn on ${TOOL_SEARCH} to load their schemas. Its task tokens count a schema from then on, as Anthropic's API reads it.`,

  prepare(...given) {
    const { command, args, env } = claudeCodeProgram.prepare(...given)
    // With its experimental features off, it loads every tool at the start whatever else is set.
    const { CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: _off, ...rest } = env
    const builtIn = args.indexOf('--tools') + 1
    return {
      command,
      args: args.with(builtIn, [args[builtIn], TOOL_SEARCH].filter(Boolean).join()),
      env: { ...rest, ENABLE_TOOL_SEARCH: 'true' },
    }
  },
})
