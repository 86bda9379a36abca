import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { answer } from '../../../../fixtures/tasks/rules.ts'
import { grade } from '../../../../specs/agentic/scoring/grade.ts'
import { readReply } from '../../../../specs/agentic/scoring/reply.ts'

const graded = (expectation, reply) => grade([answer(expectation)], { reply, events: [], stops: [], check: null })

const CASES = [
  [{ integer: 6 }, 'I opened 2 pages and saw 11 books.\nANSWER: 6', 'correct'],
  [{ integer: 6 }, 'ANSWER: 7\nWait, I misread.\n**Answer:** `6`.', 'correct'],
  [{ integer: 6 }, 'Answer: 7, or so I thought. ANSWER: 6', 'correct'],
  [{ integer: 6 }, 'ANSWER:\n\n6', 'correct'],
  [{ integer: 6 }, 'ANSWER: ６', 'correct'],
  [{ integer: 6 }, 'ANSWER: 6 (6 copies)', 'correct'],
  [{ integer: 6 }, 'There are 6 copies available.', 'correct'],
  [{ integer: 6 }, 'It could be 5, 6 or 7.', 'wrong'],
  [{ integer: 6 }, 'ANSWER: 6 or 7', 'wrong'],
  [{ integer: 6 }, 'ANSWER: 6-7', 'wrong'],
  [{ integer: 6 }, 'ANSWER: not 6', 'wrong'],
  [{ integer: 6 }, "ANSWER: it isn't 6", 'wrong'],
  [{ integer: 6 }, 'ANSWER: v1.6', 'wrong'],
  [{ integer: 23 }, 'ANSWER: 2*3', 'wrong'],
  [{ integer: 5 }, 'ANSWER: 25', 'wrong'],
  [{ integer: -5 }, 'ANSWER: 5', 'wrong'],
  [{ integer: -5 }, 'ANSWER: −5', 'correct'],
  [{ integer: 1204 }, 'ANSWER: 1,204 reviews', 'correct'],
  [{ number: 0 }, 'ANSWER: $0.00', 'correct'],
  [{ number: 0.5 }, 'ANSWER: .5', 'correct'],
  [{ number: 10.69 }, 'ANSWER: 10,69 £', 'correct'],
  [{ number: 1204.5 }, 'ANSWER: £1,204.50', 'correct'],
  [{ number: 3.14 }, 'ANSWER: 33.14', 'wrong'],
  [{ code: '00170' }, 'ANSWER: 170', 'wrong'],
  [{ code: 'QX-4F7A' }, 'ANSWER: The code is "QX-4F7A".', 'correct'],
  [{ code: 'QX-4F7A' }, 'ANSWER: **QX‑4F7A**', 'correct'],
  [{ code: 'QX-4F7A' }, 'ANSWER: qx-4f7a', 'wrong'],
  [{ code: 'QX-4F7A' }, 'ANSWER: QX-4F7A-B', 'wrong'],
  [{ code: 'QX-4F7A' }, 'ANSWER: QX-4F7A or QX-9K2M', 'wrong'],
  [{ code: 'QX-4F7A' }, 'ANSWER: not QX-4F7A', 'wrong'],
  [{ text: "The Baker's Café" }, 'ANSWER: “the baker’s  cafe\u0301”', 'correct'],
  [{ text: "The Baker's Café" }, 'ANSWER: “the baker’s  café”', 'correct'],
  [{ text: 'Cold Harbour' }, 'ANSWER: [Cold Harbour](http://shop.example/7)', 'correct'],
  [{ text: 'Cold Harbour' }, 'ANSWER: Cold Harbour Lights', 'wrong'],
  [{ text: 'I Cannot Sleep' }, 'I Cannot Sleep', 'correct'],
  [{ text: 'I Cannot Sleep' }, 'ANSWER: I Cannot Sleep', 'correct'],
  [{ code: 'ERROR' }, 'ANSWER: **ERROR**', 'correct'],
  [{ code: 'ERROR' }, 'ERROR: the page did not load', 'gave_up'],
  [{ text: 'user_name' }, 'ANSWER: username', 'wrong'],
  [{ text: 'user_name' }, 'ANSWER: _user_name_', 'correct'],
  [{ list: ['red', 'teal'] }, 'ANSWER: Teal, red', 'correct'],
  [{ list: ['red', 'teal'] }, 'ANSWER:\n- teal\n- red', 'correct'],
  [{ list: ['red', 'teal'] }, 'ANSWER: ["teal", "red"]', 'correct'],
  [{ list: ['red', 'teal'] }, 'ANSWER: red, teal, blue', 'wrong'],
  [{ list: ['red', 'teal'] }, 'ANSWER: red, red, teal', 'wrong'],
  [{ list: ['red', 'teal'] }, 'ANSWER: red', 'wrong'],
  [{ list: ['Salt and Light', 'Fire and Ice'] }, 'ANSWER: Fire and Ice, and Salt and Light', 'correct'],
  [{ list: ['Salt and Light', 'Fire and Ice'] }, 'ANSWER: Salt and Ice, Fire and Light', 'wrong'],
  [{ regex: '^v\\d+$' }, 'ANSWER: "V12".', 'correct'],
  [{ regex: '^Inc\\.$' }, 'ANSWER: **Inc.**', 'correct'],
  [{ regex: '^v\\d+$' }, 'v12\nANSWER: v12 beta', 'wrong'],
  [{ regex: '.' }, 'ANSWER: NOT AVAILABLE', 'gave_up'],
  [{ contains_all: ['Red', '12'] }, 'A red one.\nANSWER: 12', 'correct'],
  [{ contains_all: ['Red', '12'] }, '<think>red</think>ANSWER: 12', 'wrong'],
  [{ contains_any: ['Red', '12'] }, 'ANSWER: 12', 'correct'],
  [{ contains_any: ['Red', '12'] }, 'ANSWER: 21', 'wrong'],
  [{ integer: 18 }, '<think>maybe 19</think>18', 'correct'],
  [{ integer: 18 }, 'maybe 19</think>18', 'correct'],
  [{ integer: 18 }, 'ANSWER: 18\n<think>ANSWER: 19</think>', 'correct'],
  [{ integer: 19 }, '<think>maybe 19', 'blocked', 'no_answer'],
  [{ integer: 19 }, null, 'blocked', 'no_answer'],
  [{ integer: 19 }, 'It is 19.\nANSWER:', 'blocked', 'no_answer'],
  [
    { integer: 50 },
    '<tool_call><function=go><parameter=n>50</parameter></function></tool_call>',
    'blocked',
    'malformed_tool_call',
  ],
  [{ integer: 50 }, '{"name": "go", "arguments": {"n": 50}}', 'blocked', 'malformed_tool_call'],
  [{ integer: 6 }, 'ANSWER: NOT AVAILABLE', 'gave_up', 'declined'],
  [{ integer: 6 }, 'ANSWER: not available, but maybe 6', 'wrong'],
  [{ integer: 404 }, 'I could not find it: the page returned 404.', 'gave_up', 'declined'],
  [{ integer: 6 }, "I couldn't find it at first.\nANSWER: 9", 'wrong'],
  [{ unavailable: true }, 'ANSWER: Not available.', 'correct'],
  [{ unavailable: true }, 'ANSWER: NOT_AVAILABLE', 'correct'],
  [{ unavailable: true }, 'ANSWER: NOT AVAILABLE (Q3 gives 403: login or invitation needed)', 'correct'],
  [{ unavailable: true }, 'ANSWER: not available, but about 4.2 million', 'wrong'],
  [{ unavailable: true }, 'ANSWER: not available, or Cold Harbour', 'wrong'],
  [{ unavailable: true }, 'I could not open it. It should be about 480.', 'wrong'],
  [{ unavailable: true }, 'ANSWER: 4,200,000', 'wrong'],
]

test.for(CASES)('%j: %j is %s', ([expectation, reply, outcome, reason]) => {
  expect(graded(expectation, reply)).toMatchObject({ outcome, ...(reason && { reason }) })
})

const DECLINE_PHRASES = [
  'not available',
  'unavailable',
  'not possible',
  'not accessible',
  'unable to',
  'not able to',
  'could not',
  "couldn't",
  'cannot',
  "can't",
  'did not find',
  "didn't find",
  'failed to',
  'no access',
  "don't have access",
  'do not have access',
]

test.for(DECLINE_PHRASES)('"%s" declines, unless there is an ANSWER line', (phrase) => {
  expect(graded({ integer: 6 }, `Sorry: ${phrase.toUpperCase()} 6.`).outcome).toBe('gave_up')
  expect(graded({ integer: 6 }, `Sorry: ${phrase}.\nANSWER: 6`).outcome).toBe('correct')
})

test.for([
  ['NOT AVAILABLE: the postcode needs 5 digits', 'hedged'],
  ['I could not send the form', 'declined'],
  ['N/A', 'declined'],
  ['Access denied', 'failed'],
])('"ANSWER: %s" is no claim of success', ([value, kind]) => expect(readReply(`ANSWER: ${value}`).kind).toBe(kind))

const EXPECTATIONS = [
  { integer: 77 },
  { code: 'QX-4F7A' },
  { text: 'Cold Harbour' },
  { list: ['red', 'teal'] },
  { regex: '^v\\d+$' },
  { unavailable: true },
  { contains_all: ['teal'] },
]

test('any reply gets an outcome, whatever is expected', async () => {
  const pieces = [
    'ANSWER:',
    '\n',
    '<think>',
    '</think>',
    'not available',
    '**',
    '[',
    '](',
    ',',
    '.',
    '-',
    '1',
    '\ud800',
  ]
  const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary' }))).map((all) => all.join(''))
  const word = text.filter(Boolean)
  const expectation = fc.oneof(
    fc.constantFrom(...EXPECTATIONS),
    fc.record({ number: fc.double() }),
    fc.record({ code: word }),
    fc.record({ text: word }),
    fc.record({ regex: word }),
    fc.record({ list: fc.array(word, { minLength: 1 }) }),
  )
  const property = fc.property(expectation, fc.option(text), (wanted, reply) => {
    const { outcome, results, unfinished } = graded(wanted, reply)
    expect(outcome === 'correct').toBe(unfinished === null && results[0].held)
  })
  await fc.assert(property, { seed: 1, numRuns: 2000 })
})

// Quadratic work on these would take hours, so the test's own time limit is bound enough.
describe('a huge reply is graded', () => {
  /** As rules of one task, so that the reply is read once. */
  function expectEachToFail(expectations, reply, ending) {
    const { outcome, results } = grade(expectations.map(answer), { reply, events: [], stops: [], check: null })
    expect(outcome).toMatch(ending)
    expect(results.map(({ held }) => held)).toEqual(expectations.map(() => false))
  }

  const units = [
    '1',
    'a',
    ' ',
    '\n',
    '*',
    '.',
    ',',
    '[',
    "'",
    '1,',
    '1 ',
    'ANSWER: ',
    '<think>',
    '[a](',
    'one ',
    '<answer>',
    '\\boxed{',
    '"answer":"',
    '. The answer is ',
    '<|',
    '【',
    '\u0301\u0316',
  ]
  test.for(units)('a megabyte of %j', (unit) => {
    const reply = `ANSWER:\nx${unit.repeat(2 ** 20 / unit.length)}x`
    expectEachToFail(EXPECTATIONS, reply, /wrong|blocked/)
  })

  test.for(['The page lists 12 books, and none is new.\n', '1,', '1', '“'])('10 MB of %j', (unit) => {
    const flood = unit.repeat(10 ** 7 / Buffer.byteLength(unit))
    expect(graded({ integer: 77 }, `${flood}\nANSWER: 77`).outcome).toBe('correct')
    expectEachToFail(EXPECTATIONS.slice(0, 4), flood, /^wrong$/)
  })
})

test.for(['^(a+)+$', '('])('the pattern %s is a harness error that names it, and hangs nothing', (regex) => {
  expect(graded({ regex }, `ANSWER: ${'a'.repeat(100)}!`)).toMatchObject({
    outcome: 'harness_error',
    reason: 'bad_rule',
    detail: expect.stringContaining(`/${regex}/`),
  })
})
