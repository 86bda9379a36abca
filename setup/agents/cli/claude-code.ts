import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { SERVER_NAME, TOOL_PREFIX } from '../../witnesses/gateway/delivery.ts'
import { type Json, objectOf, objectsOf, stringOf } from '../../base/loose-json.ts'
import { type InstalledPackage, installPackage, mainBin } from '../../process/npm-package.ts'
import { withScope } from '../../process/scope.ts'
import type { Agent } from '../agent.ts'
import type { Stop } from '../../witnesses/stop.ts'
import { isCommandLine, type McpConnection } from '../../witnesses/tap/connection.ts'
import { runProgram } from '../../process/run.ts'
import { shellArguments } from './claude-code-shell.ts'
import { agentFailed, callsOf, denied, patienceSeconds, type Program, programAgent } from './program.ts'

const SWITCHED_OFF = [
  'DISABLE_AUTOUPDATER',
  'DISABLE_TELEMETRY',
  'DISABLE_ERROR_REPORTING',
  'DISABLE_AUTO_COMPACT',
  'CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC',
  'CLAUDE_CODE_DISABLE_AUTO_MEMORY',
  'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS',
  'CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK',
]
const RESULT_LIMITS = ['MAX_MCP_OUTPUT_TOKENS', 'BASH_MAX_OUTPUT_LENGTH', 'CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS']
const TIMERS = [
  'MCP_TIMEOUT',
  'MCP_CONNECT_TIMEOUT_MS',
  'MCP_TOOL_TIMEOUT',
  'API_TIMEOUT_MS',
  'CLAUDE_STREAM_FIRST_BYTE_TIMEOUT_MS',
  'CLAUDE_STREAM_IDLE_TIMEOUT_MS',
]

export const claudeCodeProgram: Program = {
  id: 'claude-code-cli',
  protocol: 'messages',
  hasShell: true,
  note: 'Claude Code runs with no built-in tool, except for Bash, Read and Skill on a command line. It swaps a result of over about 50,000 characters for a 2 KB preview, which no setting of its own lifts.',
  install: (settings) => installPackage(settings.claudeCodeSpec, settings, { finish: placeBinary }),

  prepare({ connection, shell, scope, gateway, model, settings }, installed, home) {
    const servers = join(home, 'mcp.json')
    const mcpServers = connection && !isCommandLine(connection) ? { [SERVER_NAME]: serverEntry(connection) } : {}
    writeFileSync(servers, JSON.stringify({ mcpServers }), { mode: 0o600 })
    return {
      command: mainBin(installed),
      args: [
        ['--print', '--verbose', '--output-format', 'stream-json', `--model=${model}`],
        shell
          ? shellArguments(shell, scope, home)
          : ['--tools', '', '--setting-sources', '', '--disable-slash-commands'],
        ['--mcp-config', servers, '--strict-mcp-config'],
        ['--allowedTools', `mcp__${SERVER_NAME}`, '--permission-mode', 'dontAsk'],
        ['--no-session-persistence'],
      ].flat(),
      env: {
        CLAUDE_CONFIG_DIR: home,
        ANTHROPIC_BASE_URL: gateway.baseUrl,
        ANTHROPIC_AUTH_TOKEN: gateway.token,
        ENABLE_TOOL_SEARCH: 'false',
        CLAUDE_CODE_MAX_RETRIES: '0',
        // The line differs from prompt to prompt and comes first, so a local server could reuse nothing after it.
        CLAUDE_CODE_ATTRIBUTION_HEADER: '0',
        API_FORCE_IDLE_TIMEOUT: '0',
        ...Object.fromEntries(SWITCHED_OFF.map((name) => [name, '1'])),
        ...Object.fromEntries(TIMERS.map((name) => [name, String(patienceSeconds(settings) * 1000)])),
        ...(settings.liftResultLimits && Object.fromEntries(RESULT_LIMITS.map((name) => [name, '100000000']))),
      },
    }
  },

  isLast: ({ type }) => type === 'result',

  account(events, shell) {
    const blocks = events.flatMap(({ type, message }) =>
      type === 'assistant' ? objectsOf(objectOf(message).content) : [],
    )
    const names = blocks.flatMap(({ type, name }) => (type === 'tool_use' ? stringOf(name) : []))
    const lines = blocks.flatMap(({ name, input }) => (name === 'Bash' ? stringOf(objectOf(input).command) : []))
    const result = events.find(({ type }) => type === 'result') ?? {}
    const { num_turns, total_cost_usd } = result
    return {
      claim: {
        // A failure too has the subtype "success".
        reply: result.is_error === false ? stringOf(result.result) : null,
        calls: shell
          ? callsOf(shell, lines)
          : names.filter((name) => name.startsWith(TOOL_PREFIX)).map((name) => name.slice(TOOL_PREFIX.length)),
        meta_calls: names.filter((name) => /^((List|Read)McpResource|ToolSearch$)/.test(name)).length,
        turns: typeof num_turns === 'number' ? num_turns : null,
        cost_usd: typeof total_cost_usd === 'number' ? total_cost_usd : null,
      },
      // With a shell, a model may ask for what it is rightly denied, and go on.
      stop: stopIn(shell ? { ...result, permission_denials: [] } : result),
    }
  },
}

export const claudeCode: Agent = programAgent(claudeCodeProgram)

function serverEntry(connection: McpConnection): Json {
  if ('command' in connection) return connection
  return { type: 'http', url: connection.url, headers: { Authorization: `Bearer ${connection.token}` } }
}

function stopIn({ is_error, result, errors, permission_denials }: Json): Stop | null {
  const [denial] = objectsOf(permission_denials)
  if (denial) return denied(stringOf(denial.tool_name).replace(TOOL_PREFIX, ''))
  if (is_error !== true) return null
  const complaint = stringOf(result) || JSON.stringify(errors ?? 'it gave no reason')
  // It knows the context length of Anthropic's own models, and stops short of it without asking.
  if (/prompt is too long/i.test(complaint))
    return { outcome: 'blocked', reason: 'context_overflow', detail: complaint }
  return agentFailed(complaint)
}

/** The package's command is a placeholder until this script, which needs no network, links the platform's binary to it. */
async function placeBinary({ dir }: InstalledPackage): Promise<void> {
  const script = join(dir, 'install.cjs')
  if (!existsSync(script)) return
  await withScope((scope) => runProgram(process.execPath, [script], { cwd: dir, env: scope.env() }))
}
