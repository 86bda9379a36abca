import { detectionSchema } from './schema.ts'
import { readPublished } from '../published.ts'
import { checks, type SideOf } from '../compare/side.ts'

export const sideOf: SideOf = (outputDir, file) => {
  const { harness, arms } = readPublished(outputDir, file, detectionSchema)
  const isZero = (percentage: string | undefined): boolean | null =>
    percentage?.endsWith('%') ? percentage === '0%' : null
  return {
    harness,
    harnessErrors: arms.flatMap(({ local, creepjs }) => [local, creepjs]).filter((result) => result?.error).length,
    arms: arms
      .filter(({ skipped }) => !skipped)
      .map(({ id, kind, version, local, creepjs }) => ({
        kind,
        names: [kind === 'stack' ? id.replace(/^mcp-/, '') : id],
        version,
        steady: true,
        cases: checks([
          ['the built-in page can be read', local && local.error === null],
          ['BotD sees no bot', local?.findings ? !local.findings.bot : null],
          ['CreepJS can be read', creepjs && creepjs.error === null],
          ['CreepJS rates it 0% headless', isZero(creepjs?.findings?.headless)],
          ['CreepJS rates it 0% stealth', isZero(creepjs?.findings?.stealth)],
        ]),
        costs: [],
      })),
  }
}
