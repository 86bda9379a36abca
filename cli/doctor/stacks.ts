import type { FixtureServer } from '../../fixtures/server.ts'
import { fixtureServerFor } from '../../setup/config/fixture-server.ts'
import type { Settings } from '../../setup/config/load.ts'
import { dialectOf } from '../../setup/dialects/table.ts'
import { differencesBetween } from '../../setup/stacks/differences.ts'
import { installStack } from '../../setup/stacks/install.ts'
import { type Probe, probeStack } from '../../setup/stacks/probe.ts'
import type { StackDefinition } from '../../setup/stacks/stack.ts'
import { needsFullPath } from '../../setup/stacks/task-files.ts'
import { isOwnStack } from '../../setup/config/own-stack.ts'
import { REACH_FIX } from '../../setup/witnesses/reach.ts'
import type { Finding } from './finding.ts'
import { tryVerbs } from './verbs.ts'

const FIXES: [RegExp, string][] = [
  [/ is not set$/, 'Set it in the environment or in .env, or leave the stack out with --stacks'],
  [/^npm could not install/, "Check the package's name and version, and that npm can reach its registry"],
  [/hook|saved login|checkout/, 'Change its entry in the config file'],
  [/ENOENT|EACCES/, 'Give the path of a program that exists and can be run'],
  [/\b40[13]\b|unauthori[sz]ed|forbidden/i, 'Check its token or headers'],
  [/could not be reached/, 'Start the server, or correct its URL'],
  [
    /could not open a page/,
    "Check the dialect's open verb, and that the server has a headless browser: its home folder is empty, and {chromium} in its args or env stands for ours",
  ],
]
const LAST_FIX = 'Run its command by hand. Here it gets an empty home folder, and no variables but those in its env'

/** Starts each stack, has it open the fixture site, and tries its dialect verb by verb. */
export async function* examineStacks(definitions: StackDefinition[], settings: Settings): AsyncGenerator<Finding> {
  const server = await fixtureServerFor(settings)
  const probes: Probe[] = []
  try {
    yield { status: 'ok', subject: 'Fixture site', text: server.origin }
    for (const definition of definitions) {
      const probe = await probeStack(definition, settings, server)
      probes.push(probe)
      yield* describe(probe)
      if (probe.reaches_site) yield* examineDialect(definition, probe, server, settings)
    }
  } finally {
    await server.close()
  }
  for (const text of differencesBetween(probes.filter(({ skipped }) => !skipped))) {
    yield { status: 'note', subject: 'Fairness', text }
  }
}

function describe(probe: Probe): Finding[] {
  const { id: subject, reason, reaches_site, reach_detail } = probe
  if (reason !== null) {
    if (!probe.configured && reason.endsWith(' is not set'))
      return [{ status: 'note', subject, text: `left out: ${reason}` }]
    return [
      { status: 'failed', subject, text: reason, fix: FIXES.find(([sign]) => sign.test(reason))?.[1] ?? LAST_FIX },
    ]
  }
  const isCli = probe.kind === 'cli'
  const surface = isCli ? 'a command line' : `${probe.tools_catalog?.length} tools over ${probe.transport}`
  const summary = `version ${probe.version ?? 'unknown'}, ${surface}`
  const findings: Finding[] = [
    { status: 'ok', subject, text: summary + (reaches_site ? ', reaches the fixture site' : '') },
  ]
  if (reaches_site === false) findings.push({ status: 'failed', subject, text: `${reach_detail}`, fix: REACH_FIX })
  if (reaches_site === null)
    findings.push({ status: 'note', subject, text: `not known to reach the fixture site: ${reach_detail}` })
  if (!probe.dialect) {
    const how = isCli ? 'write a dialect, as in docs/dialects.md' : `wirebench init --dialect ${subject}`
    const fix = `To run it with no model too: ${how}`
    findings.push({ status: 'note', subject, text: 'no dialect matches its tools, so only a model can drive it', fix })
  }
  return findings
}

async function* examineDialect(
  definition: StackDefinition,
  probe: Probe,
  server: FixtureServer,
  settings: Settings,
): AsyncGenerator<Finding> {
  const dialect = dialectOf(probe, settings)
  if (!dialect) return
  const { working, broken, missing, limited, breaches } = await tryVerbs(
    await installStack(definition, settings),
    { dialect, byFullPath: needsFullPath(probe) },
    server,
    settings,
  )
  const subject = probe.id
  yield { status: 'ok', subject, text: `dialect ${dialect.id}: ${['open', ...working].join(', ')}` }
  if (missing.length > 0) yield { status: 'note', subject, text: `optional verbs that it lacks: ${missing.join(', ')}` }
  for (const { verb, problem } of limited) yield { status: 'note', subject, text: `${verb} fell short: ${problem}` }
  if (breaches?.length === 0) yield { status: 'ok', subject, text: 'its nodes keep the node contract' }
  // The server may not show these things at all, and a dialect that lacks them still runs.
  for (const { problem, fix } of breaches ?? [])
    yield { status: 'note', subject, text: `node contract: ${problem}`, fix }
  // What a built-in stack cannot do is for a run to measure, and nothing for the user to mend.
  const isBuiltIn = !isOwnStack(definition)
  for (const { verb, problem, fix } of broken) {
    const text = `${verb}: ${problem}`
    yield isBuiltIn ? { status: 'note', subject, text } : { status: 'failed', subject, text, fix }
  }
}
