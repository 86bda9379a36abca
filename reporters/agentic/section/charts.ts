import { COMPARED } from '../pairing.ts'
import type { RunDetail } from '../record.ts'
import type { AgenticDocument } from '../schema.ts'
import { spreadOf } from '../../statistics/describe.ts'
import type { Panel } from '../../report/panels.ts'
import { sampled } from '../../report/figures.ts'
import { some } from '../../report/wording.ts'
import { type ArmResults, type Player, tokensOf } from './players.ts'

export function chartsOf(player: Player, document: AgenticDocument): Panel[] {
  return player.ownBrowser ? [] : [correctnessAgainstTokens(player), ...whereTokensGo(player, document)]
}

export function timesOf({ title, arms, ownBrowser }: Player): Panel[] {
  const contended = arms.some(({ runs }) => runs.some((run) => run.contended))
  const series = arms.flatMap(({ stack, runs }) =>
    sampled(
      stack,
      runs.flatMap(({ correct, duration_ms }) => (correct ? duration_ms : [])),
      stack,
    ),
  )
  const note = `Correct runs, with the ${ownBrowser ? 'browser' : 'stack'}'s own start.${contended ? ' Blocks ran side by side, so these times are contended.' : ''}`
  return series.length > 0
    ? [{ kind: 'distribution', title: `Time for a task: ${title}`, note, unit: 'ms', series }]
    : []
}

function correctnessAgainstTokens(player: Player): Panel {
  const {
    title,
    arms,
    costs: [cost],
  } = player
  const those = (test: (arm: ArmResults) => boolean, say: (stacks: string) => string): string[] => {
    const stacks = arms.filter(test).map(({ stack }) => stack)
    return stacks.length > 0 ? [say(some(stacks))] : []
  }
  return {
    kind: 'scatter',
    title: `Correctness against tokens: ${title}`,
    tokens_label: COMPARED[cost],
    note: [
      `Up and to the left is better. Lines are 95% intervals, clustered by task family. ${COMPARED[cost]} are the median of each stack's own correct runs.`,
      ...those(
        (arm) => arm.correct_no_interval === 'all_agree',
        (stacks) => `No interval for ${stacks}: every task came out alike.`,
      ),
      ...those(
        (arm) => arm.correct_no_interval === 'too_few',
        (stacks) => `No interval for ${stacks}: too few tasks.`,
      ),
      ...those(
        (arm) => !tokensOf(arm, cost).value,
        (stacks) => `Not drawn, for want of a correct run: ${stacks}.`,
      ),
    ].join(' '),
    points: arms.flatMap((arm) => {
      const { stack, correct_rate: rate, correct_interval } = arm
      const tokens = tokensOf(arm, cost).value
      return rate === null || !tokens ? [] : { label: stack, stack, tokens, rate, interval: correct_interval }
    }),
  }
}

function whereTokensGo({ title, arms }: Player, { stacks }: AgenticDocument): Panel[] {
  const graded = arms.filter(({ runs }) => runs.length > 0)
  const block: Panel = {
    kind: 'bars',
    title: `Where the tokens go: ${title}`,
    note: 'Means over all graded runs, failed ones too, which may be short. Schemas are counted once here, and a model re-reads them on every turn. Image tokens are estimated from pixels.',
    unit: 'tokens',
    parts: ['Tool schemas', 'Result text', 'Images', 'Text cut by the agent'],
    bars: graded.map(({ stack, runs }) => {
      const mean = (valueOf: (run: RunDetail) => number | null): number | null =>
        spreadOf(runs.map(valueOf))?.mean ?? null
      const schemas = stacks.find(({ id }) => id === stack)?.tools_list_tokens ?? null
      const text = mean((run) => textTokens(run) - (cutTokens(run) ?? 0))
      return {
        label: stack,
        stack,
        values: [schemas, text, mean((run) => run.result_image_tokens ?? run.image_tokens), mean(cutTokens)],
      }
    }),
  }
  return graded.length > 0 ? [block] : []
}

/** Null with no model. A result that was not delivered because the run ended first was not cut. */
function cutTokens(run: RunDetail): number | null {
  if (run.delivered_text_tokens === null) return null
  return run.truncated_results ? Math.max(0, textTokens(run) - run.delivered_text_tokens) : 0
}

function textTokens({ result_tokens, result_image_tokens, text_tokens }: RunDetail): number {
  return result_tokens === null || result_image_tokens === null
    ? (text_tokens ?? 0)
    : result_tokens - result_image_tokens
}
