// Made-up runs, for tests of what is derived from records. A field that a test does not name is blank.
import { publish } from '../../../reporters/agentic/publish.ts'
import { payloadSchema, runDetailSchema } from '../../../reporters/agentic/record.ts'
import { agenticPlanSchema, BASELINE, cellsOf } from '../../../specs/agentic/plan-schema.ts'
import { describeMachine } from '../../../setup/evidence/environment.ts'
import { sha256 } from '../../../setup/base/hash.ts'
import { SCORING_VERSION } from '../../../setup/evidence/scoring-version.ts'

export function blank(schema) {
  const { type, shape, entries, values } = schema.def
  if (type === 'object') return Object.fromEntries(Object.entries(shape).map(([key, field]) => [key, blank(field)]))
  if (type === 'default') return schema.def.defaultValue
  if (type === 'enum') return Object.values(entries)[0]
  if (type === 'literal') return values[0]
  return { nullable: null, number: 0, string: '', boolean: false, array: [], record: {} }[type]
}

/** These are null only where no tap stood. */
const NOTHING_AT_THE_TAP = {
  ...Object.fromEntries(Object.entries(payloadSchema.shape).map(([key, field]) => [key, blank(field.unwrap())])),
  image_token_share: null,
  client_meta_calls: 0,
  reread_input_tokens: 0,
}

/** One cell for each task of a stack. `fieldsOf` takes the task's index and the run's. */
export function cellsOn(stack, tasks, fieldsOf = () => ({}), runs = 1) {
  return Array.from({ length: tasks * runs }, (_, index) => {
    const [task, run] = [Math.floor(index / runs), index % runs]
    return { stack, task: `task-${task}`, run: run + 1, ...fieldsOf(task, run) }
  })
}

/**
 * Publishes cells, each a place in the matrix and some fields of its record. One with a `model` is not scripted, and one
 * with an `error` has no record.
 */
export function publishCells(
  given,
  { plan: planFields = {}, probes = {}, run_id = 'run', config = {}, scoring = SCORING_VERSION } = {},
) {
  const cells = given.map(({ stack = 'a', task = 'task-0', run = 1, model = null, error = null, ...fields }) => {
    const arm = { stack, model, agent: model ? 'chat-loop' : 'scripted' }
    return { arm, task, run, error, record: error ? undefined : recordOf(task, run, fields) }
  })
  const distinct = (valueOf) => [...new Map(cells.map(valueOf).map((value) => [JSON.stringify(value), value])).values()]
  const groups = [...Map.groupBy(cells, ({ task, run }) => `${task} ${run}`).values()]
  const blocks = groups.map((own) => ({
    task: own[0].task,
    run: own[0].run,
    truth: { rules: [] },
    arms: own.map(({ arm }) => arm),
  }))
  const { tasks, stacks, players } = agenticPlanSchema.shape
  const details = {
    ...blank(agenticPlanSchema),
    whole_sets: true,
    baseline_prompt: BASELINE,
    players: distinct(({ arm: { agent, model } }) => ({
      ...blank(players.element),
      agent,
      model,
      version: '1',
      scripted: !model,
    })),
    stacks: distinct(({ arm }) => arm.stack)
      .filter(Boolean)
      .map((id) => ({ ...blank(stacks.element), id, version: '1', tools_catalog: [{ name: 'open' }], ...probes[id] })),
    tasks: distinct(({ task }) => task)
      .filter((id) => id !== BASELINE)
      .map((id) => ({ ...blank(tasks.element), id, prompt_text: id })),
    blocks,
    ...planFields,
  }
  const ids = blocks.map((block) => cellsOf(block).map(({ id }) => id))
  const plan = {
    run_id,
    created_at: '2026-01-01T00:00:00.000Z',
    wirebench: { version: '1', revision: null },
    machine: describeMachine(),
    versions: { chromium: '1' },
    config,
    config_sha256: '',
    shard: null,
    blocks: ids,
    details,
  }
  const reports = groups.flatMap((own, block) =>
    own.map(({ record, error }, arm) => ({ id: ids[block][arm], record, error })),
  )
  const publication = publish({ run: { dir: '', plan, planSha256: '' }, cells: reports, outputDir: '', scoring })
  return { ...publication, document: publication.files['agentic.json'] }
}

const BLANK_RECORD = blank(runDetailSchema)

function recordOf(task, run, { outcome = 'correct', calls = 4, tokens = 1000, ...fields }) {
  return {
    ...BLANK_RECORD,
    ...NOTHING_AT_THE_TAP,
    run,
    outcome,
    correct: outcome === 'correct',
    wrong_answer: outcome === 'wrong',
    gave_up_honestly: outcome === 'gave_up',
    completed: ['correct', 'wrong', 'gave_up'].includes(outcome),
    prompt_sha256: sha256(task),
    tool_calls: { transport: calls, client: calls },
    text_tokens: tokens,
    payload_total_tokens: tokens,
    result_tokens: tokens,
    task_tokens: tokens * 10,
    cached_task_tokens: tokens * 4,
    task_tokens_basis: 'derived',
    duration_ms: 1000,
    text_only: !fields.image_blocks,
    ...fields,
  }
}
