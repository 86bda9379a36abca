import { BASELINE_PROMPT, canonicalPrompt, PROMPT_TEMPLATE } from '../../fixtures/tasks/prompt.ts'
import { expectedResolution } from '../../reporters/agentic/resolution.ts'
import { notesOnUnseen } from '../../reporters/agentic/unseen.ts'
import { plural } from '../../reporters/terminal.ts'
import { type Lineup, selectPlayers } from '../../setup/config/agent-selection.ts'
import { browserVersion, ensureChromium } from '../../setup/process/chromium.ts'
import { installPacksOf } from '../../setup/process/pack.ts'
import { VIEWPORT } from '../../setup/base/limits.ts'
import type { Settings } from '../../setup/config/load.ts'
import { selectPackTasks, selectTasks } from '../../setup/config/task-selection.ts'
import { type AgenticPlan, type Arm, armTitle, BASELINE, type Block, cellsOf } from './plan-schema.ts'
import { sha256 } from '../../setup/base/hash.ts'
import { pins } from '../run/pins.ts'
import { ownBlocks } from '../../setup/evidence/run-folder.ts'
import { differencesBetween } from '../../setup/stacks/differences.ts'
import { type Probe, stackIdentity, whyNoDialect } from '../../setup/stacks/probe.ts'
import { selectStacks } from '../../setup/config/stack-selection.ts'
import type { PlanSuite } from '../run/suite.ts'
import { UNKNOWN_VERSION } from '../../setup/agents/agent.ts'
import type { Player } from '../../setup/agents/player.ts'
import { probeStacks } from '../../setup/config/planned-stacks.ts'
import { rotate } from '../../setup/base/rotate.ts'
import { refuseUnpassable } from './passable.ts'
import { refuseHugePlan } from './plan-size.ts'
import { notesOnObstacles, notesOnTasks, pose, type Posed } from './pose.ts'
import { settleShells } from './shell.ts'
import { hashesOf } from './task-hashes.ts'

const NEEDS_DIALECT = 'A playbook needs one. Start one with "wirebench init --dialect", or run it with a model'
const NEEDS_MCP = 'takes only an MCP server. Run it under claude-code-cli, codex-cli, chat-loop or scripted'

type PlannedArm = Arm & Pick<Player, 'scripted'>

export const plan: PlanSuite<AgenticPlan> = async (settings) => {
  // Every id is checked before anything is installed or started.
  const selected = selectStacks(settings)
  const { tasks, wholeSets } = await selectTasks(settings)
  refuseHugePlan({ task: tasks.length, stack: selected.length, run: settings.runs ?? 1 })
  await refuseUnpassable(tasks, settings.seed)
  const lineup = await selectPlayers(settings, 'agentic')
  const chromiumPath = await ensureChromium(settings)
  const hasOwnBrowser = lineup.players.map(({ own }) => own?.browser ?? false)
  const stacks = hasOwnBrowser.includes(false) ? await probeStacks(settings, 'agentic') : []
  // Chromium answers while the tasks are built, and after the probes, which are timed.
  const chromiumVersion = browserVersion(chromiumPath)

  const { arms: possible, skipped_arms } = armsOf(lineup, stacks)
  const { arms, ...shells } = await settleShells(possible, stacks, settings)
  skipped_arms.push(...shells.skipped_arms)
  const inUse = stacks.filter(({ id }) => arms.some(({ stack }) => stack === id))
  const hasModel = lineup.players.some(({ scripted }) => !scripted)
  const field = { stacks: inUse, hasModel, hasOwnBrowser: hasOwnBrowser.includes(true) }
  const { posed, skipped_tasks } = await pose(tasks, field, settings)
  const isAsked = ({ stack }: Arm): boolean => posed.some(({ obstacles }) => !obstacles.has(stack ?? ''))
  for (const arm of arms.filter((candidate) => !isAsked(candidate))) {
    const reason = posed[0]?.obstacles.get(arm.stack ?? '')
    if (reason) skipped_arms.push({ ...armOf(arm), reason })
  }
  const cautions = [
    ...shells.notes,
    ...differencesBetween(inUse),
    ...notesOnObstacles(posed),
    ...notesOnTasks(posed, settings),
  ]
  const runs = settings.runs ?? (hasModel ? 5 : 1)
  refuseHugePlan({ task: posed.length, arm: arms.length, run: runs })
  const packs = await installPacksOf(
    posed.map(({ task }) => task),
    settings,
  )
  const planned = posed.map((own) => ({
    ...askedOf(own),
    family: own.task.family ?? own.task.id,
    abilities: own.task.abilities ?? null,
    chance: own.task.chance ?? null,
    ...hashesOf(own, settings),
  }))
  const details: AgenticPlan = {
    seed: settings.seed,
    sample: settings.sample,
    whole_sets: wholeSets,
    prompt_template: PROMPT_TEMPLATE,
    baseline_prompt: BASELINE_PROMPT,
    players: lineup.players,
    stacks,
    tasks: planned,
    skipped_tasks,
    skipped_arms,
    notes: [...lineup.notes, ...notesOnUnseen(lineup.players), ...cautions],
    prices: settings.config.prices ?? null,
    turn_latency_seconds: settings.config.turnLatencySeconds ?? null,
    blocks: [...baselineOf(arms.filter(isAsked)), ...blocksOf(posed, arms, runs)],
  }
  const hooks = posed.flatMap(({ task }) => [task.reset?.toString() ?? [], task.check?.toString() ?? []].flat())
  const asked = posed.map(askedOf)
  const running = stacks.filter(({ skipped }) => !skipped)
  const isPlayed = lineup.players.some(({ scripted }) => scripted)
  const scripts = planned.map((task) => [task.id, (isPlayed && task.script_sha256) || task.task_sha256] as const)
  const chromium = await chromiumVersion
  return {
    details,
    blocks: details.blocks.map((block) => cellsOf(block).map(({ id }) => id)),
    versions: {
      chromium,
      ...Object.fromEntries(running.map(({ id, version }) => [id, version])),
      ...Object.fromEntries(
        lineup.players.map(({ agent, version }) => [agent, version === UNKNOWN_VERSION ? null : version]),
      ),
      ...packs,
    },
    config: {
      seed: settings.seed,
      live: settings.live,
      runs,
      task_timeout_seconds: settings.taskTimeout,
      max_turns: settings.maxTurns,
      retries: 0,
      viewport: VIEWPORT,
      chromium,
      agents: lineup.players,
      ...lineup.config,
      ...shells.config,
      stacks: running.map(stackIdentity),
      tasks: details.tasks.map(({ id }) => id),
      prompts_and_truths_sha256: sha256(JSON.stringify([asked, details.blocks.map(({ truth }) => truth)])),
      ...(hooks.length > 0 && { task_hooks_sha256: sha256(hooks.join()) }),
      ...pins('agentic', { stacks: running, isPlayed, scripts: Object.fromEntries(scripts) }, settings),
    },
    announcement: [...lineup.aboutServer, ...cautions, ...announce(details, arms, runs, settings)],
  }
}

export async function install(settings: Settings): Promise<void> {
  await installPacksOf(await selectPackTasks(settings), settings)
}

/** These fields are hashed into the run's config, so one more here would keep stored runs from being resumed. */
function askedOf({
  task: { id, set, shape, acts },
  question,
  live,
}: Posed): Omit<AgenticPlan['tasks'][number], `${string}_sha256` | 'abilities' | 'chance'> {
  return { id, set, shape, acts, live_site: live, prompt_text: canonicalPrompt(question) }
}

function armsOf(
  { players, mcpOnly }: Lineup,
  stacks: Probe[],
): { arms: PlannedArm[] } & Pick<AgenticPlan, 'skipped_arms'> {
  const arms: PlannedArm[] = []
  const skipped_arms: AgenticPlan['skipped_arms'] = []
  for (const { agent, model, scripted, own } of players) {
    if (own?.browser) {
      arms.push({ agent, model, stack: null, scripted })
      continue
    }
    for (const probe of stacks.filter(({ skipped }) => !skipped)) {
      const { id: stack, dialect, kind } = probe
      if (kind === 'cli' && mcpOnly.includes(agent))
        skipped_arms.push({ agent, model, stack, reason: `${stack} is a command line, and ${agent} ${NEEDS_MCP}` })
      else if (scripted && !dialect)
        skipped_arms.push({ agent, model, stack, reason: `${whyNoDialect(probe)}. ${NEEDS_DIALECT}` })
      else arms.push({ agent, model, stack, scripted })
    }
  }
  return { arms, skipped_arms }
}

/** The order of arms turns by one with each task and each run, so that no arm always goes first. */
function blocksOf(posed: Posed[], arms: PlannedArm[], runs: number): Block[] {
  const blocks: Block[] = []
  for (let run = 1; run <= runs; run++) {
    for (const [index, { task, question, obstacles, truthOf }] of posed.entries()) {
      const able = arms
        .filter(({ scripted, stack }) => (question.playbook || !scripted) && !obstacles.has(stack ?? ''))
        .map(armOf)
      if (able.length > 0) blocks.push({ task: task.id, run, truth: truthOf(run), arms: rotate(able, index + run - 1) })
    }
  }
  return blocks
}

/** Each agent with a model gets the no-op prompt on every stack and on none, so that connecting costs a difference. */
function baselineOf(arms: PlannedArm[]): Block[] {
  const withModel = arms.filter(({ model, stack }) => model !== null && stack !== null).map(armOf)
  const alone = new Map(withModel.map((arm) => [armTitle({ ...arm, stack: null }), { ...arm, stack: null }]))
  return withModel.length > 0
    ? [{ task: BASELINE, run: 1, truth: { rules: [] }, arms: [...alone.values(), ...withModel] }]
    : []
}

function armOf({ agent, model, stack }: Arm): Arm {
  return { agent, model, stack }
}

function announce(details: AgenticPlan, arms: PlannedArm[], runs: number, { shard, dryRun }: Settings): string[] {
  const size = (blocks: Block[]): number => blocks.reduce((sum, block) => sum + block.arms.length, 0)
  const baselines = size(details.blocks.filter(({ task }) => task === BASELINE))
  const factors = [plural(details.tasks.length, 'task'), plural(arms.length, 'arm'), plural(runs, 'run')].join(' × ')
  return [
    ...details.stacks.filter(({ skipped }) => skipped).map(({ id, reason }) => `Skipping ${id}: ${reason}.`),
    ...details.skipped_arms.map((arm) => `Skipping ${armTitle(arm)}: ${arm.reason}.`),
    ...[...Map.groupBy(details.skipped_tasks, ({ reason }) => reason)].map(
      ([reason, group]) =>
        `Skipping the task${group.length > 1 ? 's' : ''} ${group.map(({ id }) => id).join(', ')}: ${reason}.`,
    ),
    `Plan: ${plural(size(details.blocks), 'cell')} (${factors}${baselines > 0 ? `, and ${plural(baselines, 'baseline')}` : ''}).`,
    ...(shard ? [`Shard ${shard} measures ${size(ownBlocks(details.blocks, shard))} of them.`] : []),
    ...(dryRun ? [expectedResolution(details)] : []),
  ]
}
