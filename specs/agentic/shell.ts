import { existsSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve, sep } from 'node:path'
import { UsageError } from '../../setup/base/usage-error.ts'
import { agentNamed } from '../../setup/config/agent-selection.ts'
import type { Settings } from '../../setup/config/load.ts'
import { whyNoSandbox } from '../../setup/process/hiding.ts'
import { sourceRoot } from '../../setup/process/own-files.ts'
import type { Probe } from '../../setup/stacks/probe.ts'
import { type AgenticPlan, type Arm, armTitle } from './plan-schema.ts'

const NEEDS_FLAG =
  'a real model would run commands on this machine. Add --allow-shell, or use --agents chat-loop, which has no shell'
const UNSANDBOXED =
  "The model's shell had no sandbox, so it could have read the tasks' answers from this machine's disk."
/** The tasks, their compiled copies, and stored runs, which have the answers for the default seed. */
const HOLDS_TRUTH = ['fixtures', 'dist', 'node_modules/.cache', 'samples', 'tests', '.git']

interface Shells<Planned> extends Pick<AgenticPlan, 'skipped_arms' | 'notes'> {
  arms: Planned[]
  /** For the run's config, as a sandbox changes an agent's prompt and its time. */
  config: { shell?: 'sandboxed' | 'unsandboxed' }
}

/** Keeps a real model from a shell that the user did not allow, and refuses a sandbox that this machine cannot make. */
export async function settleShells<Planned extends Arm & { scripted: boolean }>(
  arms: Planned[],
  stacks: Probe[],
  settings: Settings,
): Promise<Shells<Planned>> {
  const { allowShell, allowUnsandboxedShell } = settings
  if (allowShell && allowUnsandboxedShell)
    throw new UsageError('--allow-shell asks for a sandbox, and --allow-unsandboxed-shell for none. Keep one.')
  const stackOf = (arm: Arm): Probe | undefined => stacks.find(({ id }) => id === arm.stack)
  const withShell: Planned[] = []
  for (const arm of arms)
    if (stackOf(arm)?.kind === 'cli' && (await agentNamed(arm.agent, settings)).hasShell) withShell.push(arm)
  const real = withShell.filter(({ scripted }) => !scripted)
  const kept = { arms, skipped_arms: [], notes: [], config: {} }

  if (allowShell && withShell.length > 0) {
    await checkSandbox(settings)
    return { ...kept, config: { shell: 'sandboxed' } }
  }
  if (real.length === 0) return kept
  if (allowUnsandboxedShell) return { ...kept, notes: [UNSANDBOXED], config: { shell: 'unsandboxed' } }
  const wanted = real.find((arm) => stackOf(arm)?.configured)
  if (wanted) throw new UsageError(`In ${armTitle(wanted)}, ${NEEDS_FLAG}.`)
  return {
    ...kept,
    arms: arms.filter((arm) => !real.includes(arm)),
    skipped_arms: real.map(({ agent, model, stack }) => ({ agent, model, stack, reason: NEEDS_FLAG })),
  }
}

/** All from which a task's truth can be read or worked out, and the user's keys. Null if the shell has no sandbox. */
export function hiddenFromShell(settings: Settings): string[] | null {
  const { allowShell, cwd, cacheDir, outputDir, configFile, tasksFile } = settings
  if (!allowShell) return null
  const ours = [...HOLDS_TRUTH.map((name) => join(sourceRoot, name)), join(cacheDir, 'compiled')]
  const theirs = [outputDir, configFile, tasksFile, '.env', '.git'].flatMap((path) => (path ? resolve(cwd, path) : []))
  return [...new Set([...ours, ...theirs].filter((path) => existsSync(path)).map((path) => realpathSync(path)))]
}

async function checkSandbox({ cwd, cacheDir, outputDir }: Settings): Promise<void> {
  const needed = [cwd, cacheDir, tmpdir()].find((path) => join(path, sep).startsWith(join(outputDir, sep)))
  if (needed)
    throw new UsageError(
      `--allow-shell hides the output folder ${outputDir}, and with it ${needed}. Give --output a folder of its own.`,
    )
  const problem = await whyNoSandbox()
  if (problem)
    throw new UsageError(
      `--allow-shell needs Linux with bubblewrap, socat and user namespaces: ${problem}. ` +
        'Install them, or on a throwaway machine use --allow-unsandboxed-shell.',
    )
}
