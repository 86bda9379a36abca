import { expect } from 'vitest'
import { versionOfCommand } from '../../../setup/stacks/command-version.ts'
import { test } from '../../support/workspace.ts'

test.for([
  ['node --import tsx node_modules/@a/mcp/cli.js', '1.0.2'],
  ['node_modules/@a/mcp/cli.js', '1.0.2'],
  ['node bin.js', '9.0.0'],
  ['node server.js', null],
  ['node node_modules/tsx/cli.js server.js', null],
])('%s is at %s', ([command, version], { workspace }) => {
  workspace.write('package.json', '{ "name": "app", "version": "9.0.0", "bin": "bin.js" }')
  workspace.write('node_modules/@a/mcp/package.json', '{ "name": "@a/mcp", "version": "1.0.2" }')
  workspace.write('node_modules/tsx/package.json', '{ "name": "tsx", "version": "4.0.0" }')
  for (const file of ['bin.js', 'server.js', 'node_modules/@a/mcp/cli.js', 'node_modules/tsx/cli.js'])
    workspace.write(file, '')
  expect(versionOfCommand(command.split(' '), workspace.dir)).toBe(version)
})
