import { beforeEach, expect, test } from 'vitest'
import { selectStacks } from '../../../setup/config/stack-selection.ts'
import { probeStack } from '../../../setup/stacks/probe.ts'
import { Workspace } from '../../support/user-folder.ts'
import { chmodSync } from 'node:fs'

let workspace
beforeEach(() => {
  workspace = new Workspace()
  chmodSync(workspace.write('bin/my-cli.sh', '#!/bin/sh\necho "$@"\n'), 0o755)
  return () => workspace.remove()
})

async function select(entry) {
  const loaded = await workspace.settings({ AGENTIC_STACKS: 'mine' })
  const config = { stacks: [{ id: 'mine', ...entry }] }
  const settings = { ...loaded, config, configFile: workspace.path('wirebench.config.ts') }
  return { definition: selectStacks(settings)[0], settings }
}

async function probe(entry) {
  const { definition, settings } = await select(entry)
  return probeStack(definition, settings)
}

test("a user's command line is one tool with its skill, however the skill was saved", async () => {
  const skill = '---\nname: mine\ndescription: Browse\n---\nRun it.\n'
  workspace.write('SKILL.md', `\uFEFF\r\n${skill.replace('---', '--- ').replaceAll('\n', '\r\n')}`)
  expect(await probe({ cli: './bin/my-cli.sh', skill: './SKILL.md', version: '1.4.0' })).toMatchObject({
    kind: 'cli',
    version: '1.4.0',
    launch: { command: './bin/my-cli.sh', cli: { name: 'my-cli', skill: './SKILL.md' } },
    tools_catalog: [{ name: 'my-cli' }],
    server_instructions: skill,
  })
})

test('a skill with no head gets one, and a command with no skill gets a pointer to its help', async () => {
  workspace.write('guide/SKILL.md', 'Run it.')
  const instructionsOf = async (entry) => (await probe({ cli: './bin/my-cli.sh', ...entry })).server_instructions
  expect(await instructionsOf({ skill: 'guide' })).toMatch(/^---\nname: my-cli\ndescription: .+\n---\n\nRun it\.$/)
  expect(await instructionsOf({ bin: 'other' })).toContain('`other --help`')
})

test('a command that does not exist is skipped, with its path', async () => {
  expect(await probe({ cli: './bin/gone' })).toMatchObject({
    skipped: true,
    reason: expect.stringContaining('bin/gone'),
  })
})

test.each([
  [{ cli: './bin/my-cli.sh', skill: 'gone.md' }, /"skill" names .*gone.md, which is not a file/],
  [{ cli: 'node', args: ['cli.js'] }, /would be typed as "node".*a name of its own as bin/],
  [{ cli: 'my-cli --headless' }, /its first arguments as args/],
  [{ extends: 'playwright-cli', tools: ['click'] }, /"tools" is for an MCP server/],
  [{ extends: 'playwright-cli', cli: 'other' }, /cannot have a cli of its own/],
  [{ command: 'server', skill: 'SKILL.md' }, /Give its command as cli/],
])('%j is refused', async (entry, message) => {
  await expect(select(entry)).rejects.toThrow(message)
})
