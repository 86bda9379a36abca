import { chmodSync, cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { ROOT, test } from '../support/workspace.ts'

test.for(['wirebench.js', 'bootstrap.js'])('on Windows, %s says what to use', async (entry, { workspace }) => {
  const windows = workspace.write('windows.mjs', "Object.defineProperty(process, 'platform', { value: 'win32' })")
  expect(await workspace.run(process.execPath, ['--import', windows, join(ROOT, 'cli', entry)])).toMatchObject({
    exitCode: 2,
    all: expect.stringMatching(/^wirebench does not run on Windows itself.*WSL.*Docker image[^\n]*$/),
  })
})

test.for(['report', 'export'])('%s says so when its folder is not writable', async (command, { workspace }) => {
  const output = workspace.path('output')
  cpSync(join(ROOT, 'tests/compatibility/data/format-1'), output, { recursive: true })
  const before = readdirSync(output)
  chmodSync(output, 0o555)
  // Root heeds a folder's mode once it has given up this capability.
  const [program, ...args] = [
    ...(process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : []),
    process.execPath,
    join(ROOT, 'cli/wirebench.js'),
  ]
  const result = await workspace.run(program, [...args, command, output])
  chmodSync(output, 0o755)
  expect(result).toMatchObject({
    exitCode: 2,
    all: `Cannot write to ${output}: you have no permission to write there. Make it writable, or copy it and name the copy.`,
  })
  expect(readdirSync(output)).toEqual(before)
})
