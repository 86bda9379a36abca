import { readCell } from '../../setup/evidence/cell-folder.ts'
import {
  type DetectionArm,
  detectionCell,
  detectionPlanSchema,
  type Detector,
  screenshotPath,
} from '../../specs/detection/plan-schema.ts'
import { provenanceOf } from '../provenance.ts'
import type { Publish } from '../publisher.ts'
import { runHeader, stamp } from '../run-header.ts'
import { sharedFingerprints } from './fingerprints.ts'
import { profilesOf } from '../owl/profiles.ts'
import {
  creepjsResultSchema,
  type DetectorResult,
  detectionSchema,
  detectorResultSchema,
  localResultSchema,
} from './schema.ts'
import { detectionTable } from './table.ts'

export const publish: Publish = (input) => {
  const { details, versions } = input.run.plan
  const plan = detectionPlanSchema.parse(details)
  const screenshots: Record<string, Uint8Array> = {}
  const errors: string[] = []

  const resultOf = (arm: DetectionArm, detector: Detector): DetectorResult | null => {
    const cell = detectionCell(arm, detector)
    const result = detectorResultSchema.optional().parse(input.cells.find(({ id }) => id === cell)?.record)
    if (!result) return null
    if (result.error) errors.push(`${arm.id} · ${detector} gave no findings: ${result.error}. --resume tries it again.`)
    const bytes = result.screenshot === null ? undefined : readCell(input.run.dir, cell)?.bytes(result.screenshot)
    const path = screenshotPath(plan, arm, detector)
    if (bytes) screenshots[path] = bytes
    return { ...result, screenshot: bytes ? path : null }
  }
  const arms = plan.arms.map((arm) => ({
    ...arm,
    ...provenanceOf(arm.kind === 'stack' ? arm.source : null, plan.stacks),
    local: localResultSchema.nullable().parse(resultOf(arm, 'local')),
    creepjs: creepjsResultSchema.nullable().parse(resultOf(arm, 'creepjs')),
  }))
  const sharedBy = (detector: Detector): string[][] =>
    sharedFingerprints(
      arms.map((arm) => ({ id: arm.id, hashes: arm[detector]?.findings })),
      input.scoring,
    )

  const document = detectionSchema.parse({
    ...stamp(),
    harness: runHeader(input),
    owl_version: versions.owl ?? null,
    playwright_version: versions.playwright ?? null,
    puppeteer_version: versions.puppeteer ?? null,
    playwright_stealth_version: versions['playwright-stealth'] ?? null,
    puppeteer_stealth_version: versions['puppeteer-stealth'] ?? null,
    creepjs_url: plan.creepjs_url,
    profiles: profilesOf(arms),
    arms,
    shared_fingerprints: { local: sharedBy('local'), creepjs: plan.creepjs_url === null ? null : sharedBy('creepjs') },
  })
  const leftOut = arms.filter(({ skipped, configured }) => skipped && configured)
  return {
    files: { 'report.json': document, ...screenshots },
    text: detectionTable(document),
    invalid: [...errors, ...leftOut.map(({ id, reason }) => `You asked for ${id}, and it was skipped: ${reason}.`)],
    failures: errors.length,
  }
}
