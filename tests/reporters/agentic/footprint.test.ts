import { stripVTControlCharacters } from 'node:util'
import { expect, test } from 'vitest'
import { agenticTable } from '../../../reporters/agentic/table.ts'
import { usageSchema } from '../../../setup/evidence/timeline.ts'
import { blank, cellsOn, publishCells } from './made-up.ts'

const printed = (cells) => stripVTControlCharacters(agenticTable(publishCells(cells).document))
const peak = (mib) => ({ footprint: { ...blank(usageSchema), basis: 'pss', peak_memory_bytes: mib * 2 ** 20 } })

test("the terminal gives each stack's median peak memory over its correct runs", () => {
  const runs = [peak(100), peak(300), { ...peak(900), outcome: 'wrong' }]
  const text = printed([...cellsOn('a', 3, (task) => runs[task]), ...cellsOn('b', 3, () => peak(50))])
  expect(text).toMatch(/Peak memory\n.*\nb .* 50 MiB PSS\na .* 200 MiB PSS\n/)
})

test('without --footprint it has no such column', () => {
  expect(printed(cellsOn('a', 3))).not.toContain('Peak memory')
})
