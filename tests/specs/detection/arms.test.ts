import { expect, test } from 'vitest'
import { stackArm } from '../../../specs/detection/arms.ts'

const navigate = { name: 'browser_navigate', inputSchema: { properties: { url: {} }, required: ['context_id', 'url'] } }
const works = {
  id: 'owl',
  configured: true,
  reason: null,
  dialect: null,
  tools_catalog: [navigate],
  reaches_site: true,
}
const broken = { ...works, reason: 'HTTP 401', tools_catalog: null }
const browser = { id: 'owl', remote: true }

test.for([
  ['works, and its browser is measured', works, [browser], undefined, false],
  ['was named', works, [browser], ['owl'], true],
  ['is the only way to its browser', works, [], undefined, true],
  ['is broken', broken, [browser], undefined, true],
])('a skipped server that %s spoils the run: $4', ([, stack, browsers, named, configured]) => {
  expect(stackArm(stack, browsers, named)).toMatchObject({ id: 'mcp-owl', skipped: true, configured })
})
