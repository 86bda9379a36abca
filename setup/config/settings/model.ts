import { z } from 'zod'
import { httpUrl, listOf, oneOf, positiveNumber, setting, text, toggle, wholeNumber } from '../setting.ts'

const serverUrl = {
  schema: z
    .string()
    .transform((url) => (url.includes('://') ? url : `http://${url}`))
    .pipe(httpUrl.schema as z.ZodType<string, string>),
  expected: 'a URL or a host and port, such as http://localhost:1234',
}
const temperature = {
  schema: z.union([z.literal([0, '0', '0.0']).transform(Number), positiveNumber.schema.pipe(z.number().max(2))]),
  expected: 'a number from 0 to 2',
}

const HEADER = /^([\w-]+): *([ -~]+)$/
const headerLines = {
  schema: z
    .string()
    .transform((lines) => lines.split('\n').flatMap((line) => line.trim() || []))
    .pipe(z.array(z.string().regex(HEADER)))
    .transform((lines) =>
      Object.fromEntries(lines.map((line) => [line.replace(HEADER, '$1').toLowerCase(), line.replace(HEADER, '$2')])),
    ),
  expected: 'one "Name: value" on each line',
}

export const model = {
  baseUrl: setting(serverUrl, {
    env: 'AGENTIC_BASE_URL',
    flag: '--base-url <url>',
    help: 'The model server, with or without /v1',
  }),
  authToken: setting(text, { env: 'AGENTIC_AUTH_TOKEN', secret: true, help: "The model server's token" }),
  extraHeaders: setting(headerLines, {
    env: 'AGENTIC_HEADERS',
    secret: true,
    help: 'More headers for the model server, one "Name: value" on each line',
  }),
  models: setting(listOf(text), {
    env: 'AGENTIC_MODEL',
    flag: '--model <ids>',
    default: ['qwen/qwen3.6-27b'],
    help: 'Model ids. "scripted" needs no endpoint',
  }),
  temperature: setting(temperature, {
    env: 'AGENTIC_TEMPERATURE',
    defaultHelp: "the server's own",
    help: 'The temperature of every request, whatever the agent',
  }),
  maxOutputTokens: setting(wholeNumber(1), {
    env: 'AGENTIC_MAX_OUTPUT_TOKENS',
    defaultHelp: "the agent's or the server's own",
    help: 'The longest reply in one turn, whatever the agent',
  }),
  liftResultLimits: setting(toggle, {
    env: 'AGENTIC_LIFT_RESULT_LIMITS',
    flag: '--lift-result-limits',
    default: false,
    help: "Lift the agent CLIs' limits on the size of a tool result, where they allow it",
  }),
  allowShell: setting(toggle, {
    env: 'AGENTIC_ALLOW_SHELL',
    flag: '--allow-shell',
    default: false,
    help: 'Let a real model run commands in the sandbox of Claude Code or Codex, as a command-line stack needs',
  }),
  allowUnsandboxedShell: setting(toggle, {
    env: 'AGENTIC_ALLOW_UNSANDBOXED_SHELL',
    flag: '--allow-unsandboxed-shell',
    default: false,
    help: 'The same with no sandbox, for a throwaway machine that has none. The model can then read and change all that you can',
  }),
  claudeCodeSpec: setting(text, {
    env: 'AGENTIC_CLAUDE_CODE_SPEC',
    default: '@anthropic-ai/claude-code@2.1.358',
    help: 'The npm spec of Claude Code',
  }),
  codexSpec: setting(text, {
    env: 'AGENTIC_CODEX_SPEC',
    default: '@openai/codex@0.177.3',
    help: 'The npm spec of Codex',
  }),
  opencodeSpec: setting(text, {
    env: 'AGENTIC_OPENCODE_SPEC',
    default: 'opencode-ai@1.19.5',
    help: 'The npm spec of OpenCode',
  }),
  qwenCodeSpec: setting(text, {
    env: 'AGENTIC_QWEN_CODE_SPEC',
    default: '@qwen-code/qwen-code@0.24.4',
    help: 'The npm spec of Qwen Code',
  }),
  flatten: setting(oneOf('namespace', 'qualified', 'dotted', 'plain'), {
    env: 'AGENTIC_LLM_FLATTEN',
    default: 'namespace' as const,
    help: "How a call to one of Codex's flattened tools is encoded",
  }),
  footprint: setting(toggle, {
    env: 'WIREBENCH_FOOTPRINT',
    flag: '--footprint',
    default: false,
    help: "Sample each stack's memory and CPU time during agentic cells. It takes some CPU time itself",
  }),
  maxTokens: setting(wholeNumber(1), {
    env: 'WIREBENCH_MAX_TOKENS',
    flag: '--max-tokens <n>',
    help: 'Stop the run, resumable, after this many model tokens',
  }),
  maxCost: setting(positiveNumber, {
    env: 'WIREBENCH_MAX_COST',
    flag: '--max-cost <usd>',
    help: 'Stop the run, resumable, at this cost. Needs prices in the config file',
  }),
}
