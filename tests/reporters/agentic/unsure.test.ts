import { stripVTControlCharacters } from 'node:util'
import { expect, test } from 'vitest'
import { section } from '../../../reporters/agentic/section.ts'
import { agenticTable } from '../../../reporters/agentic/table.ts'
import { grid } from '../../../reporters/report/html/grid.ts'
import { cellsOn, publishCells } from './made-up.ts'

const FIELDS = [{}, { outcome: 'wrong', unsure: 'it hedges the value' }, { unsure: 'it says that it guessed' }]
const { document } = publishCells(cellsOn('a', 3, (task) => FIELDS[task]))

test('the terminal counts unsure runs and names them, passes first', () => {
  expect(document.summary[0].unsure_runs).toBe(2)
  expect(stripVTControlCharacters(agenticTable(document))).toMatch(
    /unsure of 2 runs.*task-2.*correct \(it says that it guessed.*task-1.*wrong \(it hedges/s,
  )
})

test('the report counts and lists them, and its filter keeps an unsure pass', async () => {
  const { findings, blocks } = section(document)
  expect(findings.map(({ text }) => text)).toContain(
    'The grader was unsure of 2 runs, and counted 1 of them as correct.',
  )
  expect(blocks.find(({ title }) => title === 'Replies to read').items).toHaveLength(2)
  const markup = String(
    await grid(
      blocks.find(({ kind }) => kind === 'grid'),
      () => 'red',
    ),
  )
  expect(markup.match(/<tr class="failing"/g)).toHaveLength(2)
  expect(markup).toContain('unsure of this reply: it says that it guessed')
})

test('with no unsure run, neither says a word of it', () => {
  const sure = publishCells(cellsOn('a', 3)).document
  expect(agenticTable(sure)).not.toMatch(/unsure/i)
  expect(JSON.stringify(section(sure))).not.toMatch(/Unsure|unsure of|Replies to read/)
})
