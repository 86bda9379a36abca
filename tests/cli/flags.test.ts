import { Command } from 'commander'
import { expect, onTestFinished, vi } from 'vitest'
import { SUITES } from '../../specs/suites.ts'
import { register as registerCompare } from '../../cli/commands/compare.ts'
import { addSettingFlags, refuseStrayFlags } from '../../cli/flags.ts'
import { refuseIdleFlags } from '../../cli/idle-flags.ts'
import { allSettings } from '../../specs/settings.ts'
import { test } from '../support/workspace.ts'

function commands() {
  const program = new Command().exitOverride().configureOutput({ writeErr() {} })
  for (const name of [...SUITES.map(({ id }) => id), 'all', 'doctor', 'install']) addSettingFlags(program.command(name))
  registerCompare(program)
  for (const command of program.commands) command.action(() => {})
  refuseStrayFlags(program)
  return program
}

async function settingsOf(line, workspace, env = {}) {
  onTestFinished(() => void vi.unstubAllEnvs())
  for (const [, setting] of allSettings) vi.stubEnv(setting.env, env[setting.env] ?? '')
  const words = line.split(' ')
  const program = commands().parse(words, { from: 'user' })
  const settings = await workspace.settings(
    Object.fromEntries(allSettings.map(([, setting]) => [setting.env, process.env[setting.env]])),
  )
  await refuseIdleFlags(
    program.commands.find((command) => command.name() === words[0]),
    settings,
  )
  return settings
}

test.for([
  ['agentic --tasks a --tasks b,c', { AGENTIC_TASKS: 'z' }, { tasks: ['a', 'b', 'c'] }],
  ['bench --levels 1 --levels=4 --seed 2 --seed 2', {}, { levels: [1, 4], seed: 2 }],
  ['all --browsers firefox --tasks a', {}, { browsers: ['firefox'], tasks: ['a'] }],
  ['agentic', { WIREBENCH_BROWSERS: 'firefox', AGENTIC_MODEL: 'm' }, { browsers: ['firefox'], models: ['m'] }],
  ['agentic --model m', { AGENTIC_BASE_URL: 'localhost:1' }, { models: ['m'] }],
  ['agentic --model scripted --agents chat-loop', {}, { models: ['scripted'] }],
  ['engines --replay latest --strict --output x', { WIREBENCH_SEED: '2' }, { strict: true }],
  ['doctor --stacks owl', { WIREBENCH_REPLAY: 'latest' }, { stacks: ['owl'] }],
  ['fidelity --shard 1/2 --force', { S3_BUCKET: 'b' }, { shard: '1/2', forceUpload: true }],
  ['compare a b --pair a=b --pair c=d', {}, {}],
])('"%s" with %j is honoured', async ([line, env, expected], { workspace }) => {
  expect(await settingsOf(line, workspace, env)).toMatchObject(expected)
})

test.for([
  ['fidelity --sites-file urls.txt', /"wirebench fidelity" does not take --sites-file.*: all, engines\.$/],
  ['bench --jobs=2', /--jobs.*: agentic, all\.$/],
  ['install --dry-run', '"wirebench install" does not take --dry-run'],
  ['agentic --seed 1 --seed 2', '--seed takes one value, and was given "1" and "2"'],
  ['compare a b --max-token-increase 1 --max-token-increase 9', '--max-token-increase takes one value'],
  ['agentic --tasks a b', 'too many arguments'],
  ['agentic --tasks a --tasks=', '--tasks is empty'],
  ['agentic --model m', '--model does nothing here, as no agent uses a model'],
  ['agentic --agents scripted --base-url localhost:1', '--base-url does nothing here'],
  ['agentic --replay latest --tasks a', '--tasks does nothing beside WIREBENCH_REPLAY (--replay)'],
  ['engines --groups crawl --sites-file urls.txt', '--sites-file does nothing without the sites group'],
  ['bench --upload-evidence', '--upload-evidence does nothing without a bucket'],
])('"%s" is refused', async ([line, message], { workspace }) => {
  await expect(settingsOf(line, workspace)).rejects.toThrow(message)
})

test("a command's help lists its own flags alone", () => {
  const help = commands()
    .commands.find((command) => command.name() === 'fidelity')
    .helpInformation()
  expect(['--stacks', '--browsers', '--pair'].filter((flag) => help.includes(flag))).toEqual(['--stacks'])
})

test('the real command exits 2 on a flag that it does not take, or that would do nothing', async ({ workspace }) => {
  const [stray, idle] = await Promise.all([
    workspace.wirebench(['agentic', '--browsers', 'lightpanda']),
    workspace.wirebench(['agentic', '--max-tokens', '9']),
  ])
  expect(stray).toMatchObject({
    exitCode: 2,
    all: '"wirebench agentic" does not take --browsers. Leave it out, or use a command that does: all, bench, detection, doctor, engines, install, wpt.',
  })
  expect(idle).toMatchObject({ exitCode: 2, all: expect.stringMatching(/^--max-tokens does nothing/) })
})
