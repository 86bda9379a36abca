import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { SERVER_NAME } from '../../witnesses/gateway/delivery.ts'
import { type Json, objectOf, stringOf } from '../../base/loose-json.ts'
import { installPackage, mainBin } from '../../process/npm-package.ts'
import type { Agent, Shell } from '../agent.ts'
import type { ModelJob } from '../model-agent.ts'
import type { Stop } from '../../witnesses/stop.ts'
import { isCommandLine } from '../../witnesses/tap/connection.ts'
import { agentFailed, callsOf, denied, patienceSeconds, type Program, programAgent } from './program.ts'

/** For a model that it knows, Codex hides the stack's tools behind a search. The gateway puts the real id back. */
const NEUTRAL_MODEL = 'wirebench-model'
const UNLIMITED = 100_000_000
const OFF = { enabled: false }
const FEATURES_OFF = [
  'shell_tool',
  'unified_exec',
  'goals',
  'apps',
  'plugins',
  'image_generation',
  'tool_suggest',
  'shell_snapshot',
  'hooks',
]
const SHELL_FEATURES = ['shell_tool', 'unified_exec', 'view_image']
const RESOURCE_TOOL = /^(list|read)_mcp_resource/

export const codexProgram: Program = {
  id: 'codex-cli',
  protocol: 'responses',
  hasShell: true,
  note: 'Codex runs with a shell only on a command line, and with its settings for a model that it does not know. Its three tools for MCP resources stay visible. By default it cuts a result to about 12,000 characters.',
  install: (settings) => installPackage(settings.codexSpec, settings),

  prepare(job, installed, home) {
    const { connection, shell, gateway } = job
    if (shell) cpSync(shell.skill, join(home, '.agents', 'skills', shell.name), { recursive: true })
    writeFileSync(join(home, 'config.toml'), stringify(configOf(job, installed.version)), { mode: 0o600 })
    return {
      command: process.execPath,
      args: [mainBin(installed), 'exec', '--json', '--skip-git-repo-check', '--ephemeral', '-'],
      env: {
        CODEX_HOME: home,
        GATEWAY_TOKEN: gateway.token,
        ...(connection && 'url' in connection && { TAP_TOKEN: connection.token }),
      },
    }
  },

  isLast: ({ type }) => type === 'turn.completed' || type === 'turn.failed',

  account(events, shell) {
    const itemsOf = (type: string): Json[] =>
      events.filter((event) => event.type === type).map(({ item }) => objectOf(item))
    const [started, completed] = [itemsOf('item.started'), itemsOf('item.completed')]
    const calls = new Map(
      [...started, ...completed].filter(({ type }) => type === 'mcp_tool_call').map((call) => [call.id, call]),
    )
    const names = Array.from(calls.values(), ({ tool }) => stringOf(tool))
    const commands = new Map(
      [...started, ...completed]
        .filter(({ type }) => type === 'command_execution')
        .map(({ id, command }) => [id, stringOf(command)]),
    )
    // What it said on the way to a call is not its answer.
    const last = completed.findLast(({ type }) =>
      /^(agent_message|mcp_tool_call|command_execution)$/.test(stringOf(type)),
    )
    return {
      claim: {
        reply: events.some(({ type }) => type === 'turn.completed') ? stringOf(last?.text) : null,
        calls: shell ? callsOf(shell, [...commands.values()]) : names.filter((name) => !RESOURCE_TOOL.test(name)),
        meta_calls: names.filter((name) => RESOURCE_TOOL.test(name)).length,
        turns: null,
        cost_usd: null,
      },
      stop: stopIn(events, [...calls.values()]),
    }
  },
}

export const codex: Agent = programAgent(codexProgram)

function configOf({ connection, shell, scope, gateway, settings }: ModelJob, version: string): Json {
  const patience = patienceSeconds(settings)
  const isRecent = version.localeCompare('0.177', 'en', { numeric: true }) >= 0
  const byVersion = isRecent ? ['view_image', 'sleep_tool', 'unbounded_connection_retries'] : ['multi_agent']
  const featuresOff = [...FEATURES_OFF, ...byVersion].filter((feature) => !shell || !SHELL_FEATURES.includes(feature))
  const server = connection &&
    !isCommandLine(connection) && {
      ...('url' in connection ? { url: connection.url, bearer_token_env_var: 'TAP_TOKEN' } : connection),
      // Otherwise it waits for a second, and then starts with no tools.
      required: true,
      // Otherwise only a tool that calls itself read-only is allowed.
      default_tools_approval_mode: 'approve',
      startup_timeout_sec: patience,
      tool_timeout_sec: patience,
    }
  return {
    model: NEUTRAL_MODEL,
    model_provider: 'gateway',
    // So that it never replaces the conversation with a summary. The model server says when the context is full.
    model_context_window: UNLIMITED,
    ...(settings.liftResultLimits && { tool_output_token_limit: UNLIMITED }),
    // Or it would read an AGENTS.md from above a temporary folder that lies in a repository.
    project_doc_max_bytes: 0,
    approval_policy: 'never',
    ...(shell ? shellConfig(shell, scope.folder('tmp')) : { sandbox_mode: 'read-only' }),
    web_search: 'disabled',
    check_for_update_on_startup: false,
    analytics: OFF,
    feedback: OFF,
    skills: { include_instructions: shell !== undefined, bundled: OFF },
    tools: { update_plan: OFF, experimental_request_user_input: OFF },
    ...(isRecent && { agents: OFF }),
    features: Object.fromEntries(featuresOff.map((feature) => [feature, false])),
    model_providers: {
      gateway: {
        name: 'gateway',
        base_url: `${gateway.baseUrl}/v1`,
        env_key: 'GATEWAY_TOKEN',
        wire_api: 'responses',
        request_max_retries: 0,
        stream_max_retries: 0,
        stream_idle_timeout_ms: patience * 1000,
      },
    },
    ...(server && { mcp_servers: { [SERVER_NAME]: server } }),
  }
}

function shellConfig({ hidden }: Shell, writable: string): Json {
  // A login shell would set a PATH of its own, without the shim.
  const common = { allow_login_shell: false }
  if (!hidden) return { ...common, sandbox_mode: 'danger-full-access' }
  const filesystem = {
    ':root': 'read',
    [writable]: 'write',
    ...Object.fromEntries(hidden.map((path) => [path, 'none'])),
  }
  return { ...common, default_permissions: 'cell', permissions: { cell: { filesystem } } }
}

function stopIn(events: Json[], calls: Json[]): Stop | null {
  const denial = calls.find(({ error }) =>
    /^(user (cancelled|rejected)|MCP tool call requires approval)/.test(stringOf(objectOf(error).message)),
  )
  if (denial) return denied(stringOf(denial.tool))
  const failure = events.find(({ type }) => type === 'turn.failed')
  return failure ? agentFailed(stringOf(objectOf(failure.error).message)) : null
}
