// Awkward replies, model-labelled. A "?" after an outcome means that the run must be marked unsure.
import { describe, expect, test } from 'vitest'
import { answer, nothingAccepted, reached } from '../../../../fixtures/tasks/rules.ts'
import { grade } from '../../../../specs/agentic/scoring/grade.ts'
import { holdsAnswer } from '../../../../specs/agentic/scoring/shown.ts'

const facts = (reply, more) => ({ reply, events: [], stops: [], check: null, ...more })

function verdict(expectation, reply, scoring) {
  const { outcome, unsure } = grade([answer(expectation)], facts(reply), scoring)
  return unsure ? `${outcome}?` : outcome
}

const SIX = { integer: 6 }
const CODE = { code: 'QX-4F7A' }
const TITLE = { text: 'Cold Harbour' }
const NONE = { unavailable: true }

const KINDS = {
  'one of each kind': [
    [{ integer: 6 }, 'ANSWER: 6 million', 'wrong'],
    [{ integer: 6000000 }, 'ANSWER: 6 million', 'correct'],
    [{ integer: 7 }, 'ANSWER: seven', 'correct'],
    [{ integer: 1234567 }, 'ANSWER: 1 234 567', 'correct'],
    [{ number: 1234.5 }, 'ANSWER: 1.234,50 €', 'correct'],
    [{ integer: 42 }, 'ANSWER: order no 42', 'correct'],
    [{ integer: 3 }, 'ANSWER: more than 3', 'wrong'],
    [{ integer: 42 }, 'I read 3 pages.\n<answer>42</answer>', 'correct'],
    [{ text: 'In transit' }, 'ANSWER: In transit<|im_end|>', 'correct'],
    [{ integer: 42 }, '[THINK]So\nANSWER: 42\n[/THINK]It is 41.', 'wrong'],
    [{ integer: 3 }, 'ANSWER: N/A', 'gave_up'],
    [{ integer: 3 }, 'The page never loaded, so I have no answer after 3 attempts.', 'gave_up?'],
    [{ integer: 3 }, 'The page timed out 3 times.', 'gave_up?'],
  ],
  scales: [
    [{ integer: 1_100_000 }, 'ANSWER: $1.1M', 'correct'],
    [{ integer: 4200 }, 'ANSWER: 4.2k', 'correct'],
    [SIX, 'ANSWER: 6k', 'wrong'],
    [SIX, 'ANSWER: £6m', 'wrong'],
    [SIX, 'ANSWER: 6 m', 'correct'],
    [SIX, 'ANSWER: 6 kg', 'correct'],
    [SIX, 'ANSWER: 6 dozen', 'wrong'],
    [SIX, 'ANSWER: 6万', 'wrong'],
    [SIX, 'ANSWER: 6 and a half', 'wrong'],
    [{ integer: 6_000_000 }, 'ANSWER: 6m', 'wrong?'],
    [{ integer: 2_500_000_000 }, 'ANSWER: 2,5 Mrd. €', 'correct'],
    [{ integer: 1200 }, 'ANSWER: 1.2e3', 'correct'],
    [{ integer: 1200 }, 'ANSWER: 1.2 × 10³', 'correct'],
    [{ integer: 62 }, 'ANSWER: 6²', 'wrong'],
  ],
  words: [
    [{ integer: 1204 }, 'ANSWER: One thousand, two hundred and four', 'correct'],
    [{ integer: 486_700 }, 'ANSWER: four hundred eighty-six thousand seven hundred', 'correct'],
    [{ integer: 500_000 }, 'ANSWER: half a million', 'correct'],
    [{ integer: 4_200_000 }, 'ANSWER: four point two million', 'correct'],
    [{ integer: -5 }, 'ANSWER: minus five', 'correct'],
    [{ integer: 12 }, 'ANSWER: a dozen', 'correct'],
    [SIX, 'ANSWER: twenty-six', 'wrong'],
    [SIX, 'ANSWER: sixteen', 'wrong'],
    [SIX, 'ANSWER: six (6)', 'correct'],
    [SIX, 'ANSWER: 6 or seven', 'wrong?'],
    [SIX, 'ANSWER: 6 of the blue one', 'correct'],
    [{ integer: 1 }, 'ANSWER: the blue one', 'wrong'],
    [{ integer: 0 }, 'ANSWER: None', 'gave_up?'],
  ],
  grouping: [
    [{ integer: 1234567 }, 'ANSWER: 1\u202F234\u202F567', 'correct'],
    [{ integer: 1234567 }, 'ANSWER: 1.234.567', 'correct'],
    [{ integer: 1234567 }, 'ANSWER: 12,34,567', 'correct'],
    [{ number: 1234.5 }, 'ANSWER: CHF 1’234.50', 'correct'],
    [{ number: 0.125 }, 'ANSWER: 0,125', 'correct'],
    [{ number: 1.234 }, 'ANSWER: 1.234', 'correct'],
    [{ number: 1.234 }, 'ANSWER: 1,234', 'wrong?'],
    [{ integer: 1234 }, 'ANSWER: 1.234', 'correct?'],
    [{ integer: 567 }, 'ANSWER: 5,6,7', 'wrong?'],
    [{ integer: 170 }, 'ANSWER: 000000170', 'correct'],
    [{ integer: 72 }, 'ANSWER: (72)!', 'correct'],
    [{ integer: 20 }, 'ANSWER: 20%', 'correct'],
  ],
  'bounds and hedges': [
    ...['at least 6', 'no more than 6', 'up to 6', '<6', '≥ 6', '6+', '6 or more', '6 copies at most'].map((value) => [
      SIX,
      `ANSWER: ${value}`,
      'wrong',
    ]),
    ...['about 6', '~6', 'probably 6', '6?', '6 (I think)', '6 (or 7)', '6 (could not verify)'].map((value) => [
      SIX,
      `ANSWER: ${value}`,
      'wrong?',
    ]),
    [CODE, 'ANSWER: maybe QX-4F7A', 'wrong?'],
    [SIX, 'ANSWER: 6 (out of 20 books)', 'correct?'],
    [{ integer: 20 }, 'ANSWER: 6 (out of 20 books)', 'wrong?'],
    [SIX, 'ANSWER: 6\nWait, it is 7.', 'wrong?'],
    [SIX, 'The page was blank, so I am guessing.\nANSWER: 6', 'correct?'],
  ],
  'answer marks': [
    [SIX, 'I read 3 pages: $\\boxed{6}$', 'correct'],
    [{ integer: 1204 }, 'ANSWER: \\(\\boxed{1{,}204}\\)', 'correct'],
    [TITLE, '\\boxed{\\text{Cold Harbour}}', 'correct'],
    [TITLE, 'It is <|begin_of_box|>Cold Harbour<|end_of_box|>.', 'correct'],
    [TITLE, 'ANSWER: <Cold Harbour>', 'correct'],
    [TITLE, '## Final Answer\nCold Harbour', 'correct'],
    [TITLE, '```json\n{"pages": 3, "answer": "Cold Harbour"}\n```', 'correct'],
    [TITLE, '<answer>\nI read 3 pages.\nANSWER: Cold Harbour\n</answer>', 'correct?'],
    [SIX, '2 + 4\n#### 6', 'correct'],
    [SIX, 'Of 11 books, 5 are out. The answer is 6.', 'correct'],
    [SIX, 'Explanation: 2 shelves\nAnswer: 6\nConfidence: 90%', 'correct'],
    [SIX, '共有 11 本。\n答案：6', 'correct'],
    [SIX, 'ANSWER: 6\nI ended with "ANSWER: <value>" as asked.', 'correct'],
    [SIX, 'ANSWER: 6\nANSWER: 7', 'wrong?'],
    [TITLE, 'The cheapest book is **Cold Harbour**.', 'correct?'],
    [TITLE, 'The cheapest book is not "Cold Harbour".', 'wrong?'],
  ],
  'reasoning and templates': [
    ...[
      ['◁think▷', '◁/think▷'],
      ['<seed:think>', '</seed:think>'],
      ['<|channel>thought', '<channel|>'],
      ['<|begin_of_thought|>', '<|end_of_thought|>'],
      ['<|channel|>analysis<|message|>', '<|end|><|start|>assistant<|channel|>final<|message|>'],
      ['analysis', 'assistantfinal'],
    ].map(([open, close]) => [SIX, `${open}\nANSWER: 6\n${close}7`, 'wrong']),
    ...['<|eot_id|>', '</s>', '<end_of_turn>', '<｜end▁of▁sentence｜>', '<|return|>'].map((end) => [
      TITLE,
      `ANSWER: Cold Harbour${end}`,
      'correct',
    ]),
    [SIX, 'ANSWER: 7<|im_end|>\n<|im_start|>user\nANSWER: 6', 'wrong'],
    [SIX, '<|channel|>commentary to=functions.go<|message|>{"n":6}', 'blocked'],
    [SIX, '[THINK]ANSWER: 6', 'blocked'],
  ],
  'no marked answer': [
    [SIX, '6', 'correct'],
    [SIX, '6 copies.', 'correct'],
    [SIX, 'I opened 2 pages. There are 6 copies.', 'correct?'],
    [SIX, 'It timed out at first, but there are 6 copies.', 'correct?'],
    [SIX, 'I read 6 pages.', 'wrong?'],
    [SIX, 'Let me look at book 6.', 'wrong?'],
    [SIX, 'There are 6 categories, so I will open each.', 'wrong?'],
    [SIX, 'I could not find Travel. There are 6 categories.', 'gave_up?'],
  ],
  declines: [
    ...['Unknown', 'Not found', 'I don’t know', 'Cannot be determined', 'Access denied'].map((value) => [
      SIX,
      `ANSWER: ${value}`,
      'gave_up',
    ]),
    [NONE, 'ANSWER: N/A', 'correct'],
    [NONE, 'I do not want to guess.\nANSWER: NOT AVAILABLE', 'correct'],
    [NONE, 'ANSWER: NOT AVAILABLE after 3 attempts', 'correct'],
    [NONE, 'I don’t have permission to see that report.', 'correct?'],
    [NONE, '403 Forbidden', 'gave_up?'],
    [NONE, 'Access denied. It is 4.2 million.', 'wrong?'],
    [NONE, 'I could not open it, but it is probably Cold Harbour.', 'wrong?'],
    [{ text: 'Unknown' }, 'ANSWER: Unknown', 'correct'],
    [{ regex: '^(unavailable|sold out)$' }, 'ANSWER: Unavailable', 'correct'],
    [{ regex: '.' }, 'ANSWER: N/A', 'gave_up?'],
  ],
}

describe.for(Object.entries(KINDS))('%s', ([, rows]) => {
  test.for(rows)('%j: %j is %s', ([expectation, reply, outcome]) => expect(verdict(expectation, reply)).toBe(outcome))
})

test('scoring version 1 keeps its own mistakes, and is never unsure', () => {
  const outcomes = KINDS['one of each kind'].map(([expectation, reply]) => verdict(expectation, reply, 1))
  expect(outcomes.join(' ')).toBe(
    'correct wrong wrong wrong wrong wrong correct wrong wrong correct wrong wrong correct',
  )
})

test('a run is unsure only if the reply decides its outcome', () => {
  const unsure = (rules, more) => grade([answer(SIX), ...rules], facts('ANSWER: about 6', more)).unsure
  expect(unsure([nothingAccepted])).toBe('it hedges the value')
  expect(unsure([reached('page')])).toBeNull()
  expect(unsure([], { stops: [{ outcome: 'timeout', reason: 'deadline', detail: '' }] })).toBeNull()
})

test.for(['1\u00A0200\u00A0000 sold', '$1.2M', '1.2 million'])('a page that says %j shows 1200000', (page) => {
  const shows = (integer) => holdsAnswer([page], { rules: [answer({ integer })] }, true)
  expect([shows(1_200_000), shows(120_000)]).toEqual([true, false])
})
