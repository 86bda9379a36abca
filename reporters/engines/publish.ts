import { enginesPlanSchema } from '../../specs/engines/plan-schema.ts'
import type { Publish } from '../publisher.ts'
import { runHeader, stamp } from '../run-header.ts'
import { plural } from '../terminal.ts'
import { engineResultSchema, type EnginesDocument } from './schema.ts'
import { enginesTable } from './table.ts'
import { tally } from './tally.ts'

export const publish: Publish = (input) => {
  const { profile, groups, gate, baseline, browsers, capture, live } = enginesPlanSchema.parse(input.run.plan.details)
  const results = input.cells.flatMap(({ record = [] }) => engineResultSchema.array().parse(record))
  const ofBaseline = results.filter(({ group, browser }) => group === 'sites' && browser === baseline)
  const sites_left_out = ofBaseline.flatMap(({ case: site, not_run: reason }) => (reason ? { site, reason } : []))
  const document: EnginesDocument = {
    ...stamp(),
    harness: runHeader(input),
    profile,
    groups,
    gate,
    baseline,
    live,
    browsers,
    sites_left_out,
    results,
  }

  const failures = results.filter(({ browser, passed }) => passed === false && browser === (gate ?? browser)).length
  const captured = capture && ofBaseline.find(({ passed }) => passed)
  const judged = gate ? tally(results, gate).of > 0 : results.some(({ passed }) => passed !== null)
  return {
    files: { 'engines.json': document },
    text:
      enginesTable(document) +
      (captured
        ? `\n\nLoad the captured sites offline with --sites-file ${input.outputDir}/${captured.evidence}/sites.txt`
        : ''),
    invalid: [
      ...browsers
        .filter(({ configured, skipped }) => configured && skipped)
        .map(({ id, reason }) => `You asked for the browser ${id}, and it was skipped: ${reason}.`),
      ...(results.length > 0 && !judged ? [`No case could be run${gate ? ` on ${gate}` : ''}.`] : []),
    ],
    failures,
    gateFailures: gate && failures > 0 ? [`${gate} failed ${plural(failures, 'case')}.`] : [],
  }
}
