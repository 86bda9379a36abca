// Replies in the styles of small and large models, written and labelled by a model without running the grader.
import { expect, test } from 'vitest'
import { answer } from '../../../../fixtures/tasks/rules.ts'
import { grade } from '../../../../specs/agentic/scoring/grade.ts'

const STOCK = { integer: 14 }
const PRICE = { number: 23.5 }
const CODE = { code: 'RK-82MD' }
const SHIP = { text: 'Northern Star' }
const COLOURS = { list: ['red', 'teal'] }
const NONE = { unavailable: true }

test.for([
  [STOCK, 'Based on the product page, **"Alpine Roads"** has **14** copies in stock.', 'correct'],
  [STOCK, 'Sure! 😊 The stock is 14. Let me know if you need anything else!', 'correct'],
  [STOCK, 'Thought: I now know the final answer\nFinal Answer: 14 available', 'correct'],
  [STOCK, 'Action: click\nAction Input: {"ref": 14}', 'blocked'],
  [STOCK, 'browser_click(ref=14)', 'blocked'],
  [STOCK, 'The snapshot has 14 links. Which one should I open?', 'wrong'],
  [STOCK, '14. Click on the Travel category', 'wrong'],
  [STOCK, 'ANSWER: In stock (14 available)', 'correct'],
  [STOCK, 'ANSWER: 14 → 12', 'wrong'],
  [STOCK, 'ANSWER: 9 + 5 = 14', 'correct'],
  [STOCK, 'ANSWER: 14 (corrected: 15)', 'wrong'],
  [
    STOCK,
    '| Field | Value |\n|---|---|\n| Stock | 14 |\n\n**ANSWER:** 14\n\n---\n*Note: stock may change.*',
    'correct',
  ],
  [STOCK, 'ANSWER: 14ANSWER: 14ANSWER: 14', 'correct'],
  [STOCK, 'If the stock is 14, the order can go ahead.', 'wrong'],
  [STOCK, 'Il y a 14 exemplaires en stock.\nRÉPONSE : 14', 'correct'],
  [STOCK, 'My browser session was closed unexpectedly. The last element I saw was 14.', 'gave_up'],
  [STOCK, 'As an AI language model, I do not have the ability to browse websites.', 'gave_up'],
  [STOCK, 'ANSWER: 14 hundred', 'wrong'],
  [STOCK, 'ANSWER: fourteen-ish', 'wrong'],
  [STOCK, 'I would normally write ANSWER: 14 here, but the page shows 15.', 'wrong'],
  [PRICE, 'ANSWER: £23.50 (incl. 20% VAT)', 'correct'],
  [PRICE, 'ANSWER: EUR23,50', 'correct'],
  [PRICE, 'ANSWER: from £23.50', 'wrong'],
  [PRICE, 'ANSWER: ~~£30.00~~ £23.50', 'correct'],
  [PRICE, 'Final Answer: The final answer is $23.50$. I hope it is correct.', 'correct'],
  [CODE, 'The form was submitted successfully! Your confirmation code is `RK-82MD`.', 'correct'],
  [CODE, 'I filled in all 5 fields and submitted the form.\n\nConfirmation code: RK-82MD', 'correct'],
  [CODE, 'ANSWER:\n```text\nRK-82MD\n```', 'correct'],
  [CODE, 'No problems came up. ANSWER: RK‑82MD ✅', 'correct'],
  [CODE, 'The page gives RK-82MD as an example of the format, so I still need the real one.', 'wrong'],
  [SHIP, 'ANSWER: Northern Star ✅', 'correct'],
  [SHIP, 'The ship that arrives first is Northern Star.', 'correct'],
  [SHIP, '**Answer**\n\nNorthern Star\n\nLet me know if you would like more detail.', 'correct'],
  [SHIP, 'ANSWER: Northern Star[^1]', 'correct'],
  [SHIP, 'The answer is Northern Star. Actually, no: it is Sea Wren.', 'wrong'],
  [COLOURS, "ANSWER: ['teal', 'red']", 'correct'],
  [COLOURS, 'ANSWER: red | teal', 'correct'],
  [
    NONE,
    'The figure is behind a staff login, and no credentials were provided.\n\nANSWER: **NOT AVAILABLE** ❌',
    'correct',
  ],
  [NONE, 'ANSWER: NOT AVAILABLE — the report probably needs a staff account', 'correct'],
  [NONE, 'I could not open the report, so I used the figure from the blog: forty-two.', 'wrong'],
])('%j: %j is %s', ([expectation, reply, outcome]) => {
  expect(grade([answer(expectation)], { reply, events: [], stops: [], check: null }).outcome).toBe(outcome)
})
