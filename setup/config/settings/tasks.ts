import { z } from 'zod'
import { httpUrl, listOf, seconds, setting, text, toggle, wholeNumber } from '../setting.ts'

const host = {
  schema: z.string().regex(/^([\w.-]+|\[[\da-f:]+\])$/i),
  expected: 'a host name or address, with no port',
}
const origin = {
  schema: httpUrl.schema.refine((url) => URL.parse(url)?.pathname === '/'),
  expected: 'a URL with no path, such as http://192.168.1.20:8899',
}

export const tasks = {
  agents: setting(listOf(text), {
    env: 'AGENTIC_AGENTS',
    flag: '--agents <ids>',
    defaultHelp: 'your own, else scripted; with an endpoint, the CLIs whose protocol it speaks, else chat-loop',
    help: 'From scripted, scripted-per-field, claude-code-cli, claude-code-on-demand, codex-cli, opencode, qwen-code, chat-loop and your own',
  }),
  tasks: setting(listOf(text), {
    env: 'AGENTIC_TASKS',
    flag: '--tasks <ids>',
    defaultHelp: 'your own tasks, else core',
    help: 'Task ids, or sets: core, crawl, forms, widgets and safety, which make up all; the packs apps, components and miniwob; or everything',
  }),
  tasksFile: setting(text, {
    env: 'WIREBENCH_TASKS_FILE',
    flag: '--tasks-file <file>',
    help: 'Your own tasks, in YAML or JSON. They become the default selection',
  }),
  runs: setting(wholeNumber(1), {
    env: 'AGENTIC_RUNS',
    flag: '--runs <n>',
    defaultHelp: '5 with an endpoint, else 1',
    help: 'Runs of each task by each arm',
  }),
  taskTimeout: setting(seconds, {
    env: 'AGENTIC_TASK_TIMEOUT',
    flag: '--task-timeout <seconds>',
    default: 300,
    help: 'Seconds before a cell is stopped',
  }),
  maxTurns: setting(wholeNumber(1), {
    env: 'AGENTIC_MAX_TURNS',
    flag: '--max-turns <n>',
    default: 120,
    help: 'The turn limit, for every agent',
  }),
  sample: setting(toggle, {
    env: 'WIREBENCH_SAMPLE',
    flag: '--sample',
    default: false,
    help: 'Mark the run as a sample, which is never a release measurement',
  }),
  fixturePort: setting(wholeNumber(0, 65_535), {
    env: 'AGENTIC_FIXTURE_PORT',
    defaultHelp: '8899, or a free port if that is busy',
    help: 'The port of the fixture site. 0 picks a free one',
  }),
  fixtureHost: setting(host, {
    env: 'AGENTIC_FIXTURE_HOST',
    defaultHelp: 'loopback; with Owl, the LAN address',
    help: 'The host by which stacks reach the fixture site',
  }),
  fixtureBaseUrl: setting(origin, {
    env: 'AGENTIC_FIXTURE_BASE_URL',
    help: 'The whole URL by which stacks reach the fixture site',
  }),
}
