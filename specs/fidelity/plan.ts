import { plural } from '../../reporters/terminal.ts'
import { browserVersion, ensureChromium } from '../../setup/process/chromium.ts'
import { VIEWPORT } from '../../setup/base/limits.ts'
import { hashOwnModules } from '../../setup/evidence/own-hashes.ts'
import { type FidelityPlan, exerciseCell, REFERENCE } from './plan-schema.ts'
import { sha256 } from '../../setup/base/hash.ts'
import { pins } from '../run/pins.ts'
import { type Probe, skipUnreached, stackIdentity, whyNoDialect } from '../../setup/stacks/probe.ts'
import { probeStacks } from '../../setup/config/planned-stacks.ts'
import type { PlanSuite } from '../run/suite.ts'
import { exercisesOf } from './exercises.ts'
import { planForms } from './fill-only.ts'

/** Roughly how many characters of one result each agent CLI passes on uncut, with its default settings. */
export const RESULT_LIMITS = { 'claude-code-cli': 50_000, 'codex-cli': 12_000 }

export const plan: PlanSuite<FidelityPlan> = async (settings) => {
  const { seed, probeTimeout } = settings
  const stacks = (await probeStacks(settings, 'fidelity')).map(skipUnreached).map(skipWithoutDialect)
  const running = stacks.filter(({ skipped }) => !skipped)
  const chromium = await browserVersion(await ensureChromium(settings))
  const forms = (settings.practiceForms ?? settings.live) ? await planForms(settings.live) : undefined
  const exercises = [...exercisesOf(seed), ...(forms?.probes ?? [])]
  const blocks = running.map(({ id }) => exercises.map((exercise) => exerciseCell(id, exercise)))
  const script = hashOwnModules(['specs/fidelity/act', 'specs/fidelity/read'])
  return {
    details: {
      seed,
      result_limits: RESULT_LIMITS,
      stacks,
      probes: exercises,
      ...(forms && { forms_left_out: forms.leftOut }),
    },
    blocks: running.length > 0 ? [[REFERENCE], ...blocks] : [],
    versions: { chromium, ...Object.fromEntries(running.map(({ id, version }) => [id, version])) },
    config: {
      seed,
      probe_timeout_seconds: probeTimeout,
      viewport: VIEWPORT,
      chromium,
      result_limits: RESULT_LIMITS,
      stacks: running.map(stackIdentity),
      probes_sha256: sha256(JSON.stringify(exercises)),
      ...pins('fidelity', { stacks: running, isPlayed: true, scripts: { probes: script } }, settings),
    },
    announcement: [
      ...stacks.filter(({ skipped }) => skipped).map(({ id, reason }) => `Skipping ${id}: ${reason}.`),
      ...(forms?.leftOut ?? []).map(({ url, reason }) => `Leaving out ${url}: ${reason}.`),
      `Plan: ${plural(exercises.length, 'probe')} × ${plural(running.length, 'stack')}, and the reference.`,
    ],
  }
}

function skipWithoutDialect(stack: Probe): Probe {
  if (stack.skipped || stack.dialect) return stack
  const reason = `${whyNoDialect(stack)}. The probes need one, which "wirebench init --dialect" starts`
  return { ...stack, skipped: true, reason }
}
