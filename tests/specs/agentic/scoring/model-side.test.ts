import { expect, test } from 'vitest'
import { countTokens } from '../../../../setup/evidence/tokens.ts'
import { emptyReply } from '../../../../setup/witnesses/gateway/protocols/protocol.ts'
import { contextCut, timeSplit, truncatedResults } from '../../../../specs/agentic/scoring/model-side.ts'

const PAGE = 'The "first" line\nand the second line\n'
const call = (result, sentAt = 10, answeredAt = 20) => ({ sentAt, answeredAt, result })
const text = (value) => ({ content: [{ type: 'text', text: value }] })
const turn = (t, outputs, input) => ({
  protocol: 'responses',
  t,
  fields: {},
  news: outputs.map((output) => ({ type: 'function_call_output', output })),
  reply: { ...emptyReply(), finish: 'stop', usage: { input, cached: 0, output: 1 } },
})
const timed = (output) => `Wall time: 0.01 seconds\nOutput:\n${output}`

test.for([
  ['whole', text(PAGE), timed(PAGE), 0],
  ['trimmed', text(`${PAGE}\u200b`), PAGE.trim(), 0],
  ['escaped as JSON', text(PAGE), timed(JSON.stringify(text(PAGE).content)), 0],
  ['replaced by its structured form', { ...text(PAGE), structuredContent: { b: 1, a: 2 } }, timed('{"a":2,"b":1}'), 0],
  ['cut with no mark', text(PAGE), PAGE.slice(0, 25), 1],
  ['short of its second block', { content: [...text(PAGE).content, ...text('More').content] }, PAGE, 1],
])('a result that arrives %s', ([, result, delivered, cut]) => {
  expect(truncatedResults([call(result)], [turn(0, []), turn(30, [delivered])])).toBe(cut)
})

test('a result is not cut just because the cell ended before the model could see it', () => {
  expect(truncatedResults([call(text(PAGE))], [turn(0, [])])).toBe(0)
})

test('a server whose count stops growing seems to cut the context', () => {
  const page = 'word '.repeat(3000)
  const counted = (...inputs) =>
    contextCut(
      inputs.map((input, index) => ({
        ...turn(index, [], input),
        messages: turn(0, Array(index + 1).fill(page)).news,
      })),
      countTokens,
    )
  expect([counted(3100, 6200, 9300), counted(3100, 4096, 4096), counted(0)]).toEqual([false, true, null])
})

test('time that the model and a tool share counts once, and none counts after the answer', () => {
  const turns = [
    { t: 100, end: 300 },
    { t: 700, end: 1100 },
  ]
  const calls = [call(null, 250, 500), call(null, 400, 600)]
  expect(timeSplit(turns, calls, 1000)).toEqual({ model: 500, tools: 300, other: 200 })
})
