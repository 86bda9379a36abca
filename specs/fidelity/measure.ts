import type { Settings } from '../../setup/config/load.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import type { EvidenceFiles } from '../../setup/evidence/cell-folder.ts'
import type { Exercise } from './plan-schema.ts'
import { deadlineIn, now } from '../../setup/base/clock.ts'
import { withScope } from '../../setup/process/scope.ts'
import { plannedDialect, plannedStack } from '../../setup/config/planned-stacks.ts'
import { withTap } from '../../setup/stacks/tapped.ts'
import { withFixtureServer } from '../../setup/config/fixture-server.ts'
import type { Probe } from '../../setup/stacks/probe.ts'
import { act } from './act.ts'
import { fillOnly } from './fill-only.ts'
import { isolate } from './isolate.ts'
import { readHiddenText, readPage } from './read.ts'
import { Recorder } from './recorder.ts'

/** Runs one exercise on a fresh start of the stack, and gives its raw evidence. Nothing is scored here. */
export async function measureExercise(
  stackId: string,
  exercise: Exercise,
  settings: Settings,
  interrupt: AbortSignal,
  stacks?: Probe[],
): Promise<EvidenceFiles> {
  const stack = await plannedStack(stackId, settings)
  const dialect = await plannedDialect(stackId, stacks, settings)
  return withFixtureServer(settings, (server) =>
    withScope((scope) =>
      withTap(stack, scope, async (tap) => {
        const deadline = deadlineIn(settings.probeTimeout)
        const site = server.mount(exercise.id, now)
        const recorder = new Recorder({ tap, site, scope, dialect, signal: AbortSignal.any([interrupt, deadline]) })
        await run(recorder, exercise, settings.seed).catch((error: unknown) => {
          const late = `it did not finish within ${settings.probeTimeout} s (WIREBENCH_PROBE_TIMEOUT)`
          recorder.file.error = deadline.aborted ? late : messageOf(error)
        })
        const fault = site.events.find((event) => event.kind === 'fault')
        if (fault) throw new Error(`The probe's own site failed: ${fault.detail}`)
        return recorder.files()
      }),
    ),
  )
}

function run(recorder: Recorder, exercise: Exercise, seed: number): Promise<void> {
  switch (exercise.kind) {
    case 'page':
      return readPage(recorder, exercise.id, seed)
    case 'hidden-text':
      return readHiddenText(recorder, seed)
    case 'action':
      return act(recorder, exercise)
    case 'form':
      return fillOnly(recorder, exercise)
    case 'isolation':
      return isolate(recorder)
  }
}
