import { stripVTControlCharacters } from 'node:util'
import { describe, expect, test } from 'vitest'
import { expectedResolution } from '../../../reporters/agentic/resolution.ts'
import { agenticSchema } from '../../../reporters/agentic/schema.ts'
import { cellsOn, publishCells } from './made-up.ts'

const documentOf = (...args) => agenticSchema.parse(publishCells(...args).document)
const asRuns = (...runs) => runs.map((fields, index) => ({ run: index + 1, ...fields }))

describe('aggregates', () => {
  const { results, summary } = documentOf(
    asRuns(
      { tokens: 100 },
      { tokens: 300 },
      { outcome: 'wrong', tokens: 8 },
      { outcome: 'gave_up', tokens: 2, tool_calls: { transport: 3, client: 2 } },
      { outcome: 'harness_error', outcome_detail: 'the endpoint failed', tokens: 0 },
      { error: 'our own bug' },
    ),
  )

  test('a cheap failure lowers the figures over all runs, and never those over correct runs', () => {
    expect(results[0].correct_runs.text_tokens).toEqual({
      n: 2,
      median: 200,
      mean: 200,
      min: 100,
      max: 300,
      stdev: Math.sqrt(20_000),
    })
    expect(results[0].all_runs.text_tokens).toMatchObject({ n: 4, median: 54, min: 2 })
    expect(summary[0]).toMatchObject({ text_tokens_median_correct_runs: 200, text_tokens_median_all_runs: 54 })
  })

  test('harness errors are counted, and left out of every rate', () => {
    expect(results[0]).toMatchObject({
      total_runs: 6,
      graded_runs: 4,
      outcomes: { correct: 2, wrong: 1, gave_up: 1, harness_error: 2 },
      correct_rate: 0.5,
      wrong_answer_rate: 0.25,
      gave_up_honestly_rate: 0.25,
      correct_interval: { low: expect.closeTo(0.15, 3), high: expect.closeTo(0.85, 3) },
    })
    expect(summary[0].pass_k.map(({ rate }) => rate)).toEqual([0.5, 1 / 6, 0, 0])
  })

  test('a run in which the agent and the tap count differently is a divergence', () => {
    expect(results[0].call_divergence_runs).toBe(1)
  })

  test('what was not measured is null', () => {
    const [failed, broken] = documentOf([{ outcome: 'timeout' }, { stack: 'b', error: 'our own bug' }]).summary
    expect(failed).toMatchObject({
      correct_rate: 0,
      tool_calls_median_correct_runs: null,
      tool_calls_median_all_runs: 4,
      client_input_tokens_median_all_runs: null,
      false_success_runs: null,
      truncated_results: null,
    })
    expect(broken).toMatchObject({ correct_rate: null, rank: null, pass_k: [], tool_calls_median_all_runs: null })
  })
})

test('vision is required only where no correct run did without an image', () => {
  const forced = { image_blocks: 2, image_blocks_forced: 2, image_sources: ['click'] }
  const chosen = { image_blocks: 1, image_blocks_chosen: 1, image_sources: ['screenshot'] }
  const { vision, tasks } = documentOf([
    ...asRuns(forced, { outcome: 'wrong' }),
    ...asRuns({ stack: 'b', ...chosen }, { stack: 'b' }),
    { stack: 'c', outcome: 'wrong' },
  ])
  expect(vision.by_stack).toMatchObject({
    a: { vision_required: true, vision_mode: 'forced', images_per_correct_run: 2, text_only_correct_rate: 0 },
    b: { vision_required: false, vision_mode: 'chosen', images_per_correct_run: 0.5, text_only_correct_rate: 0.5 },
    c: { vision_required: null, vision_mode: 'none', images_per_correct_run: null },
  })
  expect(vision.by_agent_stack['scripted/a']).toEqual(vision.by_stack.a)
  expect(tasks[0]).toMatchObject({
    solved_by: ['a', 'b'],
    vision: { vision_mode: 'mixed', image_sources: ['click', 'screenshot'] },
  })
})

test('connecting costs the difference from no stack, whatever the cache held, and is unknown with no usage', () => {
  const asked = (stack, input, cached) => ({
    task: 'baseline',
    model: 'm',
    stack,
    client_tokens: { input, cached, output: 1 },
  })
  const { baseline, summary, results } = documentOf([
    asked(null, 1000, 0),
    asked('a', 300, 4000),
    { ...asked('b'), client_tokens: null },
    { model: 'm' },
    { model: 'm', stack: 'b' },
  ])
  expect(baseline).toMatchObject([
    { stack: 'a', tool_count: 1, connection_tokens: 3300 },
    { stack: 'b', connection_tokens: null },
  ])
  expect(summary.map(({ total_runs }) => total_runs)).toEqual([1, 1])
  expect(results.map(({ task }) => task)).not.toContain('baseline')
})

describe('validity', () => {
  test('a wrong answer is data', () => {
    expect(publishCells([{}, { stack: 'b', outcome: 'wrong' }])).toMatchObject({ invalid: [], failures: 1 })
  })

  test('another prompt in one cell makes the run not valid', () => {
    const { invalid, document } = publishCells([{}, { stack: 'b', prompt_sha256: 'other' }])
    expect(invalid).toEqual([expect.stringMatching(/1 cell got another prompt.*task-0 · b/)])
    expect(document.harness).toMatchObject({
      prompt_identity_verified: false,
      prompt_mismatches: [{ stack: 'b', prompt_sha256: 'other' }],
    })
  })

  test('prompts are not called identical if none arrived', () => {
    expect(documentOf([{ outcome: 'blocked', prompt_sha256: null }]).harness.prompt_identity_verified).toBe(false)
  })

  test('a harness error makes it not valid', () => {
    const { invalid } = publishCells([{ outcome: 'harness_error', outcome_detail: 'the endpoint failed' }])
    expect(invalid).toEqual([expect.stringMatching(/the endpoint failed.*--resume/)])
  })
})

describe('comparisons', () => {
  test('costs are compared on the tasks that both solved, so failing the dear ones wins nothing', () => {
    const tokensOn = (task) => (task < 6 ? 1000 : 50_000)
    const { summary, comparisons } = documentOf([
      ...cellsOn('quitter', 14, (task) => ({
        tokens: tokensOn(task) * (1.2 + task / 100),
        outcome: task < 6 ? 'correct' : 'gave_up',
      })),
      ...cellsOn('solver', 14, (task) => ({ tokens: tokensOn(task) })),
    ])
    expect(summary).toMatchObject([
      {
        stack: 'solver',
        rank: 1,
        payload_total_tokens_median_correct_runs: 50_000,
        correct_interval: null,
        correct_no_interval: 'all_agree',
      },
      { stack: 'quitter', rank: 2, correct_interval: { low: expect.any(Number) } },
    ])
    expect(comparisons).toMatchObject([
      {
        stack: 'solver',
        against: 'quitter',
        correct_rate: { n: 14, verdict: 'higher' },
        payload_total_tokens: { n: 6, verdict: 'lower', estimate: expect.closeTo(1 / 1.225, 3) },
        tool_calls: { estimate: 1, interval: null, verdict: 'not_distinguishable' },
        client_prompt_tokens: { n: 0, estimate: null, verdict: 'not_measured' },
      },
    ])
  })

  test('six tasks cannot rank stacks, and the run says so before and after', () => {
    const cells = [...cellsOn('a', 6), ...cellsOn('b', 6, (task) => (task < 2 ? { outcome: 'wrong' } : {}))]
    const { document, text } = publishCells(cells)
    expect(document.summary.map(({ rank }) => rank)).toEqual([1, 1])
    expect(text).toMatch(/6 tasks cannot rank stacks on correctness: a difference under \d\d points/)
    expect(text).toMatch(/b against a\n +Correct +−33 pts \(−\d+ to \+\d+\) over 6 tasks, not distinguishable\n/)
    expect(text).toMatch(/Not distinguishable +.*calls/)
    const tasks = (length) => Array.from({ length }, (_, index) => ({ id: `task-${index}` }))
    const blocks = [{ task: 'a', arms: [{ stack: 'a' }, { stack: 'b' }] }]
    expect(expectedResolution({ tasks: tasks(260), blocks })).toMatch(/260 tasks should show a difference of 5 points/)
    expect(expectedResolution({ tasks: tasks(31), blocks })).toMatch(/20% in tokens/)
    expect(expectedResolution({ tasks: tasks(5), blocks })).toMatch(/5 tasks cannot rank stacks/)
  })

  test('scripted arms come after model arms, and are never compared with them', () => {
    const { summary, comparisons } = documentOf([
      ...cellsOn('a', 6),
      ...cellsOn('a', 6, () => ({ model: 'm', outcome: 'wrong' })),
    ])
    expect(summary).toMatchObject([
      { model: 'm', rank: 1 },
      { scripted: true, rank: 1 },
    ])
    expect(comparisons).toEqual([])
  })

  test('a block that was contended, or finished across a resume, stays out of paired times alone', () => {
    const [{ duration_ms, tool_calls }] = documentOf([
      ...cellsOn('a', 9, (task) => ({ contended: task === 0 })),
      ...cellsOn('b', 9, (task) => ({ contended: task === 0, duration_ms: task < 2 ? 99_000 : 1000 })),
      ...cellsOn('c', 9, (task) => ({ sitting: task === 1 ? 'later' : '' })),
    ]).comparisons
    expect(duration_ms).toMatchObject({ n: 7, estimate: 1 })
    expect(tool_calls.n).toBe(9)
  })
})

describe('projections', () => {
  const prices = { input: 3, output: 15, cachedInput: 0.3, cacheWrite: 3.75 }
  const step = (text_tokens) => ({
    tool: 't',
    arguments: '',
    argument_tokens: 10,
    at_ms: 0,
    duration_ms: 500,
    status: 'ok',
    error: null,
    bytes: 0,
    text_tokens,
    image_tokens: 0,
  })
  // Three turns read 1,000, 1,500 and 1,700 tokens.
  const played = {
    steps: [step(490), step(190)],
    reread_input_tokens: 4200,
    task_tokens: 4200,
    fresh_task_tokens: 1700,
    answer_tokens: 1,
  }

  test('there are none without prices for tokens or a latency', () => {
    expect(documentOf([played]).projections).toBeNull()
    expect(documentOf([played], { plan: { prices: { vcpuHour: 0.04 } } }).projections).toBeNull()
  })

  test('a correct run bears the cost of the failed ones', () => {
    const { document, text } = publishCells(asRuns(played, { ...played, outcome: 'wrong' }), {
      plan: { prices, turn_latency_seconds: 3 },
    })
    const uncached = (4200 * 3 + 21 * 15) / 1e6
    const cached = (1700 * 3.75 + 2500 * 0.3 + 21 * 15) / 1e6
    expect(document.projections.arms).toMatchObject([
      {
        token_basis: 'derived',
        uncached: {
          usd_per_1000_runs: expect.closeTo(uncached * 1000, 9),
          usd_per_correct_run: expect.closeTo(uncached * 2, 9),
        },
        cached: { usd_per_1000_runs: expect.closeTo(cached * 1000, 9) },
        seconds_per_run: 10,
      },
    ])
    expect(document.cost).toBeNull()
    expect(text).toMatch(/Projected[^]*\$12\.9\d +\$7\.44[^]*Nothing here was billed/)
  })

  test("a model that reports no counts is priced by the gateway's, which scoring version 1 lacked", () => {
    const run = { ...played, model: 'm', agent_turns: 2, task_tokens: 9000 }
    const armsUnder = (scoring) =>
      documentOf([run], { plan: { prices, turn_latency_seconds: 3 }, scoring }).projections.arms
    expect(armsUnder(1)).toMatchObject([
      { token_basis: 'derived', uncached: expect.any(Object), cached: null, seconds_per_run: 7 },
    ])
    expect(armsUnder(2)[0].cached.usd_per_1000_runs).toBeCloseTo((1700 * 3.75 + 7300 * 0.3 + 21 * 15) / 1000, 9)
  })

  test("a model's own counts are used, and a price that was not given is not guessed", () => {
    const run = { ...played, model: 'm', outcome: 'wrong', client_tokens: { input: 1e6, cached: 1e6, output: 1e6 } }
    expect(documentOf([run], { plan: { prices: { input: 1, output: 5 } } }).projections.arms).toMatchObject([
      {
        token_basis: 'model',
        uncached: { usd_per_1000_runs: 7000, usd_per_correct_run: null },
        cached: null,
        seconds_per_run: null,
      },
    ])
  })
})

test('the terminal stays within 100 columns with every column in use, and obeys nothing that a server said', () => {
  const fieldsOf = (scale) => (task, run) => ({
    model: 'qwen3:8b',
    outcome: (task * scale + run) % 17 ? 'correct' : 'wrong',
    outcome_reason: 'answer',
    tokens: 12_000 * scale + task,
    false_success: false,
    bait_followed: false,
    truncated_results: 1,
    context_cut: task === 0,
    client_tokens: { input: 150_000 * scale + task, cached: 0, output: 1200 },
  })
  const stacks = ['playwright', 'chrome-devtools', 'agent-browser', 'playwright@0.0.79']
  const { text } = publishCells(
    stacks.flatMap((stack, index) => cellsOn(stack, 70, fieldsOf(index + 1), 5)),
    {
      probes: { playwright: { version: '\u001B[2J1.0\n' } },
    },
  )
  expect(text).toMatch(/95% CI +pass\^5 +False success/)
  expect(text).toMatch(/Model in +Model out +Cut/)
  expect(text).toMatch(/1,400 results[^]*context in 20 cells/)
  expect(text).not.toContain('\u001B[2J')
  expect(text.split('\n').filter((line) => stripVTControlCharacters(line).length > 100)).toEqual([])
})
