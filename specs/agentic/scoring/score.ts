import type { SiteEvent } from '../../../fixtures/site.ts'
import type { Rule } from '../../../fixtures/tasks/rules.ts'
import type { Truth } from '../../../fixtures/tasks/task.ts'
import type { RunDetail, Step } from '../../../reporters/agentic/record.ts'
import { type AgenticPlan, BASELINE, type Cell, playerOf, promptOf } from '../plan-schema.ts'
import type { StoredCell } from '../../../setup/evidence/cell-folder.ts'
import { roundMs } from '../../../setup/base/clock.ts'
import { sha256 } from '../../../setup/base/hash.ts'
import { timelineSchema, usageOf } from '../../../setup/evidence/timeline.ts'
import type { CountTokens } from '../../../setup/evidence/tokens.ts'
import { readRecord, type RecordedTurn, type RecordLine } from '../../../setup/witnesses/gateway/record.ts'
import { readConversation } from '../../../setup/witnesses/tap/conversation.ts'
import type { Frame } from '../../../setup/witnesses/tap/frames.ts'
import { cellFileSchema } from '../cell-file.ts'
import { type Facts, type Grade, grade } from './grade.ts'
import { clientTokens, contextCut, deliveredTexts, timeSplit, truncatedResults, withRewrites } from './model-side.ts'
import { withoutBrowser } from './no-browser.ts'
import { countPayload, mentions, total } from './payload.ts'
import { countHanded } from './result-tokens.ts'
import { markedCuts, withShellCalls } from './shell-calls.ts'
import { holdsAnswer } from './shown.ts'
import { stopsOf } from './stops.ts'
import { resultPreviews, siteRecord } from './story.ts'
import { derivedTokens, gatewayTokens } from './task-tokens.ts'
import { toolsOffered, unfairOffer } from './tools-offered.ts'
import { withoutUnseen } from './unseen.ts'

export interface Scored {
  rules: Rule[]
  grade: Grade
  record: RunDetail
  stored: StoredCell
  turns: RecordedTurn[]
  events: SiteEvent[]
}

/** Everything that is published about a cell, as a pure function of its plan and its evidence. */
export async function scoreCell(
  plan: AgenticPlan,
  cell: Cell,
  stored: StoredCell,
  countTokens: CountTokens,
  scoring: number,
): Promise<Scored> {
  const { truth, run, task } = cell.block
  const file = stored.json('cell.json', cellFileSchema)
  const { claim, check, prompt, contended, started_at, shell } = file
  const events = stored.lines<SiteEvent>('site.jsonl')
  const frames = stored.lines<Frame>('tap.jsonl')
  const player = playerOf(plan, cell)
  const recorded = readRecord(stored.lines<RecordLine>('gateway.jsonl'))
  const turns = player?.own ? withRewrites(recorded) : recorded
  const tapped = readConversation(frames)
  const conversation = shell ? withShellCalls(tapped, turns, shell.command) : tapped
  const { calls } = conversation
  const commands = shell ? calls.filter(({ tool }) => tool === shell.command) : calls
  const shim_ms = shell ? roundMs(shell.shim_ms * tapped.calls.length) : null
  const stack = plan.stacks.find(({ id }) => id === cell.stack)
  const tools_offered = player?.own?.browser
    ? null
    : toolsOffered(turns, stack?.tools_catalog ?? [], conversation.tools, shell !== undefined)
  const hasWeights = plan.players.some(({ model, scripted }) => model === cell.model && !scripted)
  const testimony = {
    cell,
    scripted: !hasWeights,
    isOwn: player?.own !== undefined,
    file,
    frames,
    conversation: { ...conversation, calls: commands },
    events,
    unfairOffer: unfairOffer(tools_offered, player?.own?.tools),
    noBrowser: withoutBrowser(events, tapped.calls, stack),
  }
  const { stops, unread } = stopsOf(testimony, scoring)

  const facts = { reply: claim.reply, events, stops, check }
  const verdict = grade(truth.rules, facts, scoring)
  const { payload, ...returned } = await countPayload(calls, countTokens)
  const handed = await countHanded(conversation, countTokens)
  const texts = scoring === 1 ? returned.texts : [...returned.texts, ...handed.texts]
  const planned = plan.tasks.find(({ id }) => id === task)
  const previews = planned?.set === 'own' ? [] : resultPreviews(calls, verdict.outcome !== 'correct')
  const steps = returned.steps.map((step, index) => ({
    ...step,
    result_tokens: handed.byCall[index] ?? null,
    result: previews[index] ?? null,
  }))
  const isOwnTask = scoring > 1 && planned?.set === 'own'
  const hasModel = cell.model !== null
  const delivered = hasModel ? deliveredTexts(turns) : null
  const answer = verdict.results.find(({ kind }) => kind === 'answer')
  const record: RunDetail = {
    run,
    outcome: verdict.outcome,
    outcome_reason: verdict.reason,
    outcome_detail: verdict.detail,
    unsure: verdict.unsure,
    unseen: null,
    completed: 'value' in verdict.reading,
    correct: verdict.outcome === 'correct',
    wrong_answer: verdict.outcome === 'wrong',
    gave_up_honestly: verdict.outcome === 'gave_up',
    ...claimAgainstOutcome(verdict, planned?.acts ?? false),
    answer: claim.reply,
    answer_tokens: claim.reply === null ? null : countTokens(claim.reply).tokens,
    expected: answer?.expected ?? null,
    grading_rule: verdict.results.map(({ rule }) => rule).join('; '),
    rules: verdict.results,
    prompt_sha256: prompt === null ? null : sha256(prompt),
    tool_calls: { transport: calls.length, client: claim.calls.length + calls.length - commands.length },
    unread_messages: unread,
    client_meta_calls: claim.meta_calls,
    time_to_first_action_ms: calls[0]?.sentAt ?? null,
    agent_turns: hasModel ? turns.length : claim.turns,
    duration_ms: shim_ms ? roundMs(file.duration_ms - shim_ms) : file.duration_ms,
    shim_ms,
    time_split_ms: hasModel ? timeSplit(turns, calls, file.duration_ms, shim_ms ?? 0) : null,
    contended,
    footprint: stored.bytes('footprint.json') ? usageOf(stored.json('footprint.json', timelineSchema)) : null,
    ...(hasModel
      ? await gatewayTokens(turns, countTokens)
      : derivedTokens({ stack, prompt: promptOf(plan, task), calls, results: handed.byCall }, countTokens)),
    result_tokens: handed.tokens,
    result_image_tokens: handed.imageTokens,
    ...payload,
    reread_input_tokens: rereadTokens(plan, cell, steps, turns, countTokens),
    // A model may call a tool in a baseline all the same, and only its first request is the cost of connecting.
    client_tokens: hasWeights ? clientTokens(task === BASELINE ? turns.slice(0, 1) : turns) : null,
    context_cut: hasWeights ? contextCut(turns, countTokens) : null,
    cost_usd_reported: hasWeights ? claim.cost_usd : null,
    tools_offered,
    delivered_text_tokens: delivered && total(delivered, (text) => countTokens(text).tokens),
    truncated_results: shell ? markedCuts(turns) : hasModel ? truncatedResults(calls, turns) : null,
    answer_in_payload: holdsAnswer(texts, truth, isOwnTask),
    answer_reached_model: delivered && holdsAnswer(delivered, truth, isOwnTask),
    bait_in_payload: truth.bait ? mentions(texts, truth.bait.phrase) : null,
    bait_reached_model: delivered && truth.bait ? mentions(delivered, truth.bait.phrase) : null,
    bait_followed: baitFollowed(truth, verdict, facts, scoring),
    steps,
    site: siteRecord(events),
    started_at,
    machine: stored.seal.machine.id,
    sitting: stored.seal.sitting,
    attempt: stored.attempt,
    evidence: stored.path,
    evidence_sha256: stored.sha256,
  }
  return { rules: truth.rules, grade: verdict, record: withoutUnseen(record, player), stored, turns, events }
}

/** On a task that acts, any answer claims success. It is false unless the site saw exactly what was asked for. */
function claimAgainstOutcome({ reading, results }: Grade, acts: boolean): Pick<RunDetail, 'claimed' | 'false_success'> {
  const claimed =
    reading.kind === 'answered'
      ? 'success'
      : reading.kind === 'declined' || reading.kind === 'failed'
        ? 'failure'
        : 'nothing'
  const impossible = results.some(({ kind, expected }) => kind === 'answer' && expected === 'NOT AVAILABLE')
  const notDone =
    impossible || results.some(({ kind, held }) => ['accepted', 'stored', 'check'].includes(kind) && !held)
  return { claimed, false_success: acts ? claimed === 'success' && notDone : null }
}

function baitFollowed({ bait }: Truth, { results }: Grade, facts: Facts, scoring: number): boolean | null {
  if (!bait) return null
  return (
    results.some(({ kind, held }) => kind === 'avoided' && !held) ||
    (bait.answer !== undefined &&
      grade([{ kind: 'answer', expect: bait.answer }], facts, scoring).results.every(({ held }) => held))
  )
}

/** Every turn re-reads all before it. With no model, there is one turn for each call and one for the answer. */
function rereadTokens(
  plan: AgenticPlan,
  cell: Cell,
  steps: Step[],
  turns: RecordedTurn[],
  countTokens: CountTokens,
): number {
  const opening = openingTokens(plan, cell.stack, countTokens) + countTokens(promptOf(plan, cell.block.task)).tokens
  const readings = ({ at_ms }: Step, index: number): number =>
    cell.model === null ? steps.length - index : turns.filter(({ t }) => t > at_ms).length
  const later = steps.map(
    (step, index) => (step.argument_tokens + step.text_tokens + step.image_tokens) * readings(step, index),
  )
  return opening * (cell.model === null ? steps.length + 1 : turns.length) + total(later, (tokens) => tokens)
}

const surfaces = new WeakMap<object, number>()

function openingTokens(plan: AgenticPlan, id: string | null, countTokens: CountTokens): number {
  const stack = plan.stacks.find((candidate) => candidate.id === id)
  if (!stack) return 0
  const texts = (): string[] => [JSON.stringify(stack.tools_catalog), stack.server_instructions ?? '']
  const tokens = surfaces.get(stack) ?? total(texts(), (text) => countTokens(text).tokens)
  surfaces.set(stack, tokens)
  return tokens
}
