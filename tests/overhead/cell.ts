import { cellsOf } from '../../specs/agentic/plan-schema.ts'
import { sealCell } from '../../setup/evidence/cell-folder.ts'
import { countTokens } from '../../setup/evidence/tokens.ts'
import { withScope } from '../../setup/process/scope.ts'
import { readConversation } from '../../setup/witnesses/tap/conversation.ts'
import { measureCell } from '../../specs/agentic/measure.ts'
import { plan as planSuite } from '../../specs/agentic/plan.ts'
import { SCORING_VERSION } from '../../setup/evidence/scoring-version.ts'
import { scoreCell } from '../../specs/agentic/scoring/score.ts'
import { setStage } from '../../specs/agentic/stage.ts'
import { bareClient, interleave, times } from './pairs.ts'

const TASK = 'travel-stock-drilldown'
const STACKS = ['playwright', 'chrome-devtools']

/** A whole cell, from its site to its score, against a bare client that starts the same server and repeats its calls. */
export async function* measure(workspace) {
  const settings = await workspace.settings({ AGENTIC_TASKS: TASK, AGENTIC_STACKS: STACKS.join() })
  const { details: plan } = await planSuite(settings)
  const stage = await setStage(settings, STACKS)
  const world = stage.tasks.get(TASK).world(plan.seed, 1)

  for (const cell of cellsOf(plan.blocks[0])) {
    let last
    const ours = async () => {
      const files = await measureCell({ cell, plan, stage, settings, signal: new AbortController().signal })
      const scored = await scoreCell(
        plan,
        cell,
        sealCell(workspace.dir, cell.id, files, '', settings.secrets),
        countTokens,
        SCORING_VERSION,
      )
      if (!scored.record.correct) throw new Error(scored.record.outcome_detail)
      last = scored.stored
    }
    const bare = () =>
      withScope((scope) =>
        stage.stacks.get(cell.stack).use(scope, async (launch) => {
          world.serve(stage.server.mount(TASK))
          const { calls } = readConversation(last.lines('tap.jsonl'))
          const start = performance.now()
          const client = await bareClient(launch, scope)
          await client.listTools()
          for (const call of calls) {
            if ((await client.callTool({ name: call.tool, arguments: call.arguments })).isError)
              throw new Error(`${call.tool} failed`)
          }
          await client.close()
          stage.server.unmount(TASK)
          return performance.now() - start
        }),
      )
    await ours()
    yield times(`Whole cell, ${cell.stack}`, await interleave({ pairs: 24, warmUp: 0 }, bare, ours), 1.1)
  }
  await stage.server.close()
}
