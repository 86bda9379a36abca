import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { ROOT } from './support/user-folder.ts'
import { test } from './support/workspace.ts'

const REFUSED = {
  'fixtures/up.ts': '../setup/base/poll.ts',
  'fixtures/starts.ts': 'node:child_process',
  'setup/base/up.ts': '../process/scope.ts',
  'setup/base/public.ts': '../../index.ts',
  'setup/process/up.ts': '../evidence/tokens.ts',
  'setup/evidence/up.ts': '../witnesses/tap/tap.ts',
  'setup/witnesses/tap/up.ts': '../../dialects/open.ts',
  'setup/dialects/up.ts': '../stacks/probe.ts',
  'setup/browsers/sideways.ts': '../stacks/probe.ts',
  'setup/stacks/sideways.ts': '../agents/table.ts',
  'setup/agents/up.ts': '../config/load.ts',
  'setup/config/up.ts': '../../specs/suites.ts',
  'setup/config/starts.ts': 'execa',
  'reporters/toy/up.ts': '../../specs/toy/scorer.ts',
  'reporters/toy/starts.ts': 'execa',
  'reporters/report/knows.ts': '../toy/schema.ts',
  'specs/run/knows.ts': '../toy/suite.ts',
  'specs/run/knows-bench.ts': '../../bench/suite.ts',
  'specs/run/knows-reporter.ts': '../../reporters/toy/schema.ts',
  'specs/toy/up.ts': '../../cli/flags.ts',
  'specs/toy/scorer.ts': '../../setup/process/run.ts',
  'specs/toy/scoring/starts.ts': '../../../setup/process/run.ts',
  'specs/toy/one.ts': './other.ts',
  'specs/toy/other.ts': './one.ts',
}

const ALLOWED = {
  'setup/process/starts.ts': 'execa',
  'setup/config/down.ts': '../stacks/probe.ts',
  'reporters/toy/down.ts': '../../specs/toy/plan-schema.ts',
  'specs/run/down.ts': '../../reporters/report/files.ts',
  'specs/toy/measurer.ts': '../../setup/process/run.ts',
}

test('the linter refuses an import circle, and each import that the layout forbids', async ({ workspace }) => {
  copyFileSync(join(ROOT, '.oxlintrc.json'), workspace.path('.oxlintrc.json'))
  for (const [file, imported] of Object.entries({ ...REFUSED, ...ALLOWED }))
    workspace.write(file, `import { value } from '${imported}'\n\nexport const own = value\n`)

  const { stdout } = await workspace.run(join(ROOT, 'node_modules/.bin/oxlint'), ['--format', 'json'])
  const refused = JSON.parse(stdout).diagnostics.filter(({ code }) => /no-restricted-imports|no-cycle/.test(code))
  expect(new Set(refused.map(({ filename }) => filename))).toEqual(new Set(Object.keys(REFUSED)))
})
