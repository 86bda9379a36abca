import { enginesSchema } from './schema.ts'
import { readPublished } from '../published.ts'
import { type Cost, cost, type SideOf } from '../compare/side.ts'

export const sideOf: SideOf = (outputDir, file) => {
  const { harness, browsers, results } = readPublished(outputDir, file, enginesSchema)
  const run = Map.groupBy(
    results.filter(({ passed }) => passed !== null),
    ({ browser }) => browser,
  )
  return {
    harness,
    arms: [...run].map(([browser, own]) => ({
      kind: 'browser',
      names: [browser],
      version: browsers.find(({ id }) => id === browser)?.version ?? null,
      steady: true,
      cases: new Map(
        own.map((result) => [`${result.group}: ${result.case}`, { passes: result.correct, runs: result.runs }]),
      ),
      costs: [
        ...Array.from(
          Map.groupBy(own, ({ group }) => group),
          ([group, cases]): Cost => ({
            name: `Time, ${group}`,
            kind: 'time',
            values: new Map(
              cases.flatMap(({ case: name, latency_ms }) => (latency_ms ? [[name, latency_ms.median]] : [])),
            ),
          }),
        ),
        ...own.flatMap(({ group, case: name, usage }) =>
          usage?.basis === 'pss' ? cost(`Memory, ${group}: ${name}`, 'memory', [usage.peak_memory_bytes]) : [],
        ),
      ],
    })),
  }
}
