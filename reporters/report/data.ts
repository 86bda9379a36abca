import { dialectLabel } from '../provenance.ts'
import { SCORING_VERSION } from '../../setup/evidence/scoring-version.ts'
import { versionLabel } from '../../setup/stacks/version.ts'
import { stamp } from '../run-header.ts'
import { readinessOf } from './readiness.ts'
import type { Finding, ReportData } from './schema.ts'
import type { SuiteFiles, SuiteSection } from './suite-files.ts'

export function reportData(files: SuiteFiles): ReportData {
  const { sections } = files
  return {
    ...stamp(),
    readiness: readinessOf(files),
    runs: sections.flatMap(({ suite, runs }) =>
      runs.map(({ run_id, started_at, shard, machine, merged_from, config_sha256, wirebench, versions }) => ({
        suite,
        run_id,
        started_at,
        shard,
        machine,
        merged_from,
        config_sha256,
        wirebench,
        versions,
      })),
    ),
    scorecards: scorecardsOf(sections),
    sections: sections.map(({ suite, title, about, runs, overviews = [], findings, lines, blocks }) => ({
      suite,
      title,
      about,
      overviews,
      findings: [...findings, ...onEarlierScoring(suite, runs)],
      lines,
      blocks,
    })),
    not_run: files.notRun,
  }
}

function onEarlierScoring(suite: SuiteSection['suite'], runs: SuiteSection['runs']): Finding[] {
  const earlier = runs.find(({ scoring_version }) => scoring_version < SCORING_VERSION)
  if (!earlier) return []
  // Of a file that was made from two runs, the latest may not be the one that is behind.
  const run = runs.length > 1 ? earlier.run_id : 'latest'
  return [
    {
      text: `An earlier version of wirebench scored this run. "wirebench ${suite} --replay ${run}" scores it by today's rules.`,
      limit: `Its figures and gates follow scoring version ${earlier.scoring_version}, and today's is ${SCORING_VERSION}. A replay measures nothing again.`,
    },
  ]
}

function scorecardsOf(sections: SuiteSection[]): ReportData['scorecards'] {
  const parts = sections.flatMap(({ suite, scorecards }) => scorecards.map((part) => ({ suite, ...part })))
  return [...Map.groupBy(parts, ({ stack }) => stack)].map(([stack, own]) => ({
    stack,
    versions: [...Map.groupBy(own, ({ version }) => version).values()].flatMap((alike) => {
      const known = alike.find(({ version_source }) => version_source) ?? alike[0]
      return (known && versionLabel(known)) ?? []
    }),
    dialects: [...new Set(own.flatMap((part) => dialectLabel(part) ?? []))],
    scores: own.flatMap(({ suite, scores }) => scores.map((score) => ({ suite, ...score }))),
  }))
}
