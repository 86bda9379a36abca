import { expect, test } from 'vitest'
import { section } from '../../../reporters/agentic/section.ts'
import { publishCells } from './made-up.ts'

test("the terminal and the report say that a code arm's failures may be ours", () => {
  const { text, document } = publishCells([{ stack: 'a' }, { stack: 'b' }], { probes: { a: { kind: 'code' } } })
  for (const shown of [text, JSON.stringify(section(document, ''))])
    expect(shown.match(/\w+(?= is cut down to one tool)/g)).toEqual(['a'])
})
