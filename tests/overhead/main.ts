// What wirebench itself costs, against a bare MCP client or its own first release. Run it on a quiet machine.
import { table } from '../../reporters/terminal.ts'
import { Workspace } from '../support/user-folder.ts'

const PARTS = ['taps', 'shim', 'gateway', 'cell', 'scoring', 'replay', 'command', 'cores']
const parts = process.argv.length > 2 ? process.argv.slice(2) : PARTS
const unknown = parts.find((part) => !PARTS.includes(part))
if (unknown) {
  console.error(`There is no part "${unknown}". Choose from: ${PARTS.join(', ')}.`)
  process.exit(2)
}

const rows = []
for (const part of parts) {
  const workspace = new Workspace()
  const { measure } = await import(`./${part}.ts`)
  try {
    for await (const { what, basis = '', figure, target = '', met } of measure(workspace)) {
      console.error(`${what}: ${figure}`)
      rows.push([what, basis, figure, target, met === undefined ? '' : met ? 'met' : 'MISSED'])
    }
  } catch (error) {
    console.error(`The part "${part}" could not be measured.`, error)
    rows.push([part, '', 'could not be measured', '', ''])
    process.exitCode = 1
  } finally {
    workspace.remove()
  }
}
console.log(table(['What', 'Compared with', 'wirebench (95% interval)', 'Target', ''], rows, 5))
