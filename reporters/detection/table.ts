import { paint, plain, table } from '../terminal.ts'
import { describeFingerprints, fingerprintCells } from './fingerprints.ts'
import type { DetectionDocument, DetectorResult } from './schema.ts'
import { verdictOf } from './verdict.ts'

export const DETECTORS = { local: 'BotD and FingerprintJS', creepjs: 'CreepJS' }
export const DETECTOR_COLUMNS = ['Arm', 'Verdict', 'GPU', 'Canvas', 'WebGL', 'Audio', 'Fonts', 'Id', 'Stable']

/** The comparison that a person reads in the terminal. */
export function detectionTable({ arms }: DetectionDocument): string {
  const sections = (['local', 'creepjs'] as const).flatMap((detector) => {
    const rows = arms.flatMap((arm) => (arm[detector] ? [[arm.id, ...cellsOf(arm[detector])]] : []))
    const shared = describeFingerprints(detector, { arms })
    return rows.length > 0
      ? [
          [paint('bold', DETECTORS[detector]), table(DETECTOR_COLUMNS, rows, DETECTOR_COLUMNS.length), ...shared].join(
            '\n',
          ),
        ]
      : []
  })
  return sections.join('\n\n')
}

function cellsOf(result: DetectorResult): string[] {
  const { findings, error, stable } = result
  if (!findings) return [error ? paint('red', 'error') : 'not measured']
  const renderer = plain(findings.gpu_renderer ?? '–')
  return [
    plain(verdictOf(result)),
    renderer.includes('SwiftShader') ? 'SwiftShader' : renderer.slice(0, 32),
    ...fingerprintCells(findings).map(plain),
    stable === null ? '–' : stable ? 'yes' : paint('yellow', 'no'),
  ]
}
