import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Json, objectsOf, stringOf } from '../../base/loose-json.ts'
import { installPackage, mainBin } from '../../process/npm-package.ts'
import { SERVER_NAME } from '../../witnesses/gateway/delivery.ts'
import { isCommandLine } from '../../witnesses/tap/connection.ts'
import type { Agent } from '../agent.ts'
import type { ModelJob } from '../model-agent.ts'
import { claudeCodeProgram } from './claude-code.ts'
import { patienceSeconds, programAgent } from './program.ts'

const PROMPT_MARK = 'The prompt goes here.'
const UNLIMITED = 100_000_000
/** An allowlist turns off its tools for files, the shell and the web, and leaves these. */
const OTHER_TOOLS = [
  'agent',
  'ask_user_question',
  'enter_plan_mode',
  'enter_worktree',
  'exit_plan_mode',
  'exit_worktree',
  'get_goal',
  'list_agents',
  'propose_goal',
  'record_artifact',
  'record_source',
  'report_findings',
  'send_message',
  'skill',
  'task_stop',
  'update_goal',
]

export const qwenCode: Agent = programAgent({
  id: 'qwen-code',
  protocol: 'chat',
  mcpOnly: true,
  note: 'Qwen Code runs with no built-in tool, and with its search for tools off. By default it swaps a result of over about 28,000 characters for a 2 KB preview.',
  install: (settings) => installPackage(settings.qwenCodeSpec, settings),

  prepare(job, installed, home) {
    writeFileSync(join(home, 'settings.json'), JSON.stringify(settingsOf(job)), { mode: 0o600 })
    // It loads the nearest such file above its working folder, which would otherwise be the user's.
    writeFileSync(join(job.scope.dir, '.env'), '')
    return {
      command: process.execPath,
      args: [mainBin(installed), '--output-format=stream-json'],
      env: {
        QWEN_HOME: home,
        OPENAI_BASE_URL: `${job.gateway.baseUrl}/v1`,
        OPENAI_API_KEY: job.gateway.token,
        OPENAI_MODEL: job.model,
        // Otherwise its first request may go out before the stack has listed its tools.
        QWEN_CODE_LEGACY_MCP_BLOCKING: '1',
        QWEN_CODE_NO_RELAUNCH: '1',
      },
    }
  },

  // It takes every @ for the start of a file's name, and so puts a space into an email address. The gateway fills in the prompt.
  input: () => PROMPT_MARK,
  withPrompt(request, prompt) {
    const filled = (part: Json): Json => (stringOf(part.text).trim() === PROMPT_MARK ? { ...part, text: prompt } : part)
    const messages = objectsOf(request.messages).map((message) =>
      message.role === 'user' && Array.isArray(message.content)
        ? { ...message, content: objectsOf(message.content).map(filled) }
        : message,
    )
    return { ...request, messages }
  },

  // Its events are modelled on Claude Code's.
  isLast: ({ type }) => type === 'result',
  account: (events) => claudeCodeProgram.account(events),
})

function settingsOf({ connection, settings }: ModelJob): Json {
  const timeout = patienceSeconds(settings) * 1000
  const server =
    connection &&
    !isCommandLine(connection) &&
    ('url' in connection
      ? { httpUrl: connection.url, headers: { Authorization: `Bearer ${connection.token}` } }
      : connection)
  return {
    security: { auth: { selectedType: 'openai' } },
    general: { enableAutoUpdate: false, chatRecording: false, preventSystemSleep: false },
    privacy: { usageStatisticsEnabled: false },
    memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
    skills: { disabledLevels: ['project', 'user', 'extension', 'bundled'] },
    // No folder has a file of this name, so it reads no QWEN.md or AGENTS.md.
    context: { fileName: 'no-such-file', clearContextOnIdle: { toolResultsTotalCharsThreshold: -1 } },
    model: {
      maxToolCallsPerTurn: 0,
      // So that it never replaces the conversation with a summary. The model server says when the context is full.
      generationConfig: { timeout, maxRetries: 0, contextWindowSize: UNLIMITED, modalities: { image: true } },
      chatCompression: { enableScreenshotTrigger: false },
    },
    tools: {
      core: ['none'],
      disabled: OTHER_TOOLS,
      toolSearch: { enabled: false },
      useRipgrep: false,
      approvalMode: 'default',
      ...(settings.liftResultLimits && { toolOutputBatchBudget: -1, truncateToolOutputThreshold: -1 }),
    },
    ...(server && { mcpServers: { [SERVER_NAME]: { ...server, trust: true, timeout, discoveryTimeoutMs: timeout } } }),
  }
}
