import { cellsOf } from '../../../specs/agentic/plan-schema.ts'
import { sealCell } from '../../../setup/evidence/cell-folder.ts'
import { countTokens } from '../../../setup/evidence/tokens.ts'
import { Budget } from '../../../setup/witnesses/gateway/budget.ts'
import { measureCell } from '../../../specs/agentic/measure.ts'
import { plan as planSuite } from '../../../specs/agentic/plan.ts'
import { SCORING_VERSION } from '../../../setup/evidence/scoring-version.ts'
import { scoreCell } from '../../../specs/agentic/scoring/score.ts'
import { setStage } from '../../../specs/agentic/stage.ts'
import { paperStack } from '../../support/stacks.ts'

export const CLIS = ['claude-code-cli', 'codex-cli']
export const MODEL_AGENTS = [...CLIS, 'chat-loop']

/** Plans, measures and scores one cell as a run does, with no Vitest of its own. */
export async function oneCell(workspace, agent, { stack = paperStack(), env = {}, afterPlanning, baseline } = {}) {
  const loaded = await workspace.settings({
    AGENTIC_AGENTS: agent,
    AGENTIC_MODEL: 'scripted',
    AGENTIC_TASKS: 'restricted-figure',
    AGENTIC_STACKS: stack.id,
    AGENTIC_RUNS: '1',
    ...env,
  })
  const settings = { ...loaded, config: { stacks: [stack] } }
  const { details: plan } = await planSuite(settings)
  await afterPlanning?.(settings)
  const [cell] = cellsOf(plan.blocks.at(baseline ? 0 : -1))
  const stage = await setStage(settings, [stack.id])
  try {
    const job = { cell, plan, stage, settings, budget: new Budget(settings), signal: new AbortController().signal }
    const stored = sealCell(workspace.dir, cell.id, await measureCell(job), 'sitting', settings.secrets)
    return (await scoreCell(plan, cell, stored, countTokens, SCORING_VERSION)).record
  } finally {
    await stage.server.close()
  }
}
