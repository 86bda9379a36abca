import { expect } from 'vitest'
import { hashHook } from '../../../setup/evidence/code-hash.ts'
import { test } from '../../support/workspace.ts'

test("a playbook's hash follows the code that it calls, and not its place, types or neighbours", ({ workspace }) => {
  const hash = (name, reading, other = 1) => {
    workspace.write(`${name}/${name}.ts`, reading)
    const tasks = `[{ id: 'a', playbook: (page) => read(page) }, { id: 'b', playbook: () => ${other} }]`
    const file = workspace.write(
      `${name}/config.ts`,
      `import { read } from './${name}'\nexport default { tasks: ${tasks} }`,
    )
    return hashHook(file, { id: 'a', playbook: () => {} }, 'playbook')
  }
  const plain = hash('one', "export const read = ({ after, ...rest }) => after('UPC')")
  expect(
    hash('two', '// Why.\nexport const read = ({ after, ...rest }: Page): string =>\n  (after("UPC") as string);', 2),
  ).toBe(plain)
  expect(hash('six', "export const read = ({ after, ...rest }) => after('ISBN')")).not.toBe(plain)
})
