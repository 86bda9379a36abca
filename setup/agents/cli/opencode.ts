import { globSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Json, objectOf, stringOf } from '../../base/loose-json.ts'
import { type InstalledPackage, installPackage } from '../../process/npm-package.ts'
import { SERVER_NAME } from '../../witnesses/gateway/delivery.ts'
import { isCommandLine } from '../../witnesses/tap/connection.ts'
import type { Agent } from '../agent.ts'
import type { ModelJob } from '../model-agent.ts'
import { agentFailed, patienceSeconds, programAgent } from './program.ts'

const PREFIX = `${SERVER_NAME}_`
const UNLIMITED = 100_000_000
const SWITCHED_OFF = [
  'AUTOUPDATE',
  'AUTOCOMPACT',
  'PRUNE',
  'MODELS_FETCH',
  'LSP_DOWNLOAD',
  'DEFAULT_PLUGINS',
  'CLAUDE_CODE',
  'EXTERNAL_SKILLS',
  // Or it would read settings and an AGENTS.md from above the temporary folder, which may lie in the user's home.
  'PROJECT_CONFIG',
]

export const opencode: Agent = programAgent({
  id: 'opencode',
  protocol: 'chat',
  mcpOnly: true,
  note: 'OpenCode runs with no built-in tool. By default it keeps the first 2,000 lines or 51,200 bytes of a result.',
  install: (settings) => installPackage(settings.opencodeSpec, settings),

  prepare(job, installed, home) {
    const folder = join(home, '.config', 'opencode')
    // It fetches its plugin kit from npm at every start, unless this folder seems to have it.
    mkdirSync(join(folder, 'node_modules'), { recursive: true })
    const lock = { packages: { '': { dependencies: { '@opencode-ai/plugin': installed.version } } } }
    writeFileSync(join(folder, 'package-lock.json'), JSON.stringify(lock))
    writeFileSync(join(folder, 'opencode.json'), JSON.stringify(configOf(job)), { mode: 0o600 })
    return {
      command: binaryOf(installed),
      // With no title, it would ask the model for one.
      args: ['run', '--format=json', '--title=task'],
      env: Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
    }
  },

  isLast: ({ type }, events) => type === 'error' || answerIn(events) !== null,

  account(events) {
    const names = partsOf('tool_use', events).map(({ tool }) => stringOf(tool))
    const error = events.find(({ type }) => type === 'error')?.error
    return {
      claim: {
        reply: answerIn(events),
        calls: names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length)),
        meta_calls: names.filter((name) => /^(list|read)_mcp_resource/.test(name)).length,
        turns: partsOf('step_finish', events).length,
        cost_usd: null,
      },
      stop: error ? agentFailed(stringOf(objectOf(objectOf(error).data).message) || JSON.stringify(error)) : null,
    }
  },
})

/** The package's command is a placeholder until its install script has run. A baseline build runs on any processor. */
function binaryOf({ prefix }: InstalledPackage): string {
  const builds = globSync(`node_modules/opencode-${process.platform}-*/bin/opencode`, { cwd: prefix })
  const build = builds.find((path) => path.includes('baseline')) ?? builds[0]
  if (!build) throw new Error(`OpenCode has no build for ${process.platform} on ${process.arch}`)
  return join(prefix, build)
}

/** Some servers end a reply that calls a tool with "stop" too. */
function answerIn(events: Json[]): string | null {
  const step = events.slice(events.findLastIndex(({ type }) => type === 'step_start'))
  const stopped = partsOf('step_finish', step).some(({ reason }) => reason === 'stop')
  const texts = partsOf('text', step).map(({ text }) => stringOf(text))
  return stopped && partsOf('tool_use', step).length === 0 ? texts.join('') : null
}

function partsOf(type: string, events: Json[]): Json[] {
  return events.filter((event) => event.type === type).map(({ part }) => objectOf(part))
}

function configOf({ connection, gateway, model, settings }: ModelJob): Json {
  const server =
    connection &&
    !isCommandLine(connection) &&
    ('url' in connection
      ? { type: 'remote', url: connection.url, headers: { Authorization: `Bearer ${connection.token}` }, oauth: false }
      : { type: 'local', command: [connection.command, ...connection.args] })
  return {
    model: `gateway/${model}`,
    enabled_providers: ['gateway'],
    provider: {
      gateway: {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL: `${gateway.baseUrl}/v1`, apiKey: gateway.token, timeout: false },
        // It drops a result's images for a model that is not said to take them.
        models: { [model]: { modalities: { input: ['text', 'image'], output: ['text'] } } },
      },
    },
    // A tool that is denied outright is not offered. The later rule wins.
    permission: { '*': 'deny', [`${PREFIX}*`]: 'allow' },
    share: 'disabled',
    snapshot: false,
    ...(settings.liftResultLimits && { tool_output: { max_lines: UNLIMITED, max_bytes: UNLIMITED } }),
    ...(server && { mcp: { [SERVER_NAME]: { ...server, timeout: patienceSeconds(settings) * 1000 } } }),
  }
}
