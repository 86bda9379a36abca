import { detectionSchema, HASHES } from '../../reporters/detection/schema.ts'
import { verdictOf } from '../../reporters/detection/verdict.ts'
import { code, table } from './markdown.ts'
import { stored } from './stored.ts'

export function detectionTables(): Record<string, string> {
  const arms = stored('detection.json', detectionSchema).arms.flatMap(({ id, version, local, creepjs }) => {
    const seen = creepjs?.findings
    return local?.findings && seen
      ? { id, version, local, creepjs, hashes: HASHES.map((name) => seen[name]).join() }
      : []
  })
  const kinds = [...new Set(arms.map(({ hashes }) => hashes))]
  const rows = arms.map(({ id, version, local, creepjs, hashes }) => [
    `${code(id)} ${version}`,
    verdictOf(local),
    verdictOf(creepjs),
    local.findings?.gpu_renderer?.replace(/.*SwiftShader.*/, 'SwiftShader') ?? '–',
    String.fromCodePoint(65 + kinds.indexOf(hashes)),
    local.stable && creepjs.stable ? 'yes' : 'no',
  ])
  return { verdicts: table(['Arm', 'BotD', 'CreepJS', 'GPU in the page', 'Hashes', 'Stable'], rows) }
}
