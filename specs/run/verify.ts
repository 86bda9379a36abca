import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type Verification, verify } from '../../reporters/verify/verify.ts'
import { SCORING_VERSION } from '../../setup/evidence/scoring-version.ts'
import { SUITES } from '../suites.ts'
import { replaySuite } from './replay.ts'

/** Checks an output folder by replaying its runs without their token caches, which anyone could have written. */
export function verifyOutput(folder: string): Promise<Verification> {
  const counts = mkdtempSync(join(tmpdir(), 'wirebench-verify-'))
  process.on('exit', () => rmSync(counts, { recursive: true, force: true }))
  return verify(SUITES, folder, (suite, outputDir, run, scoring) =>
    replaySuite(suite, {
      outputDir,
      run,
      publishTo: outputDir,
      scoring,
      // A run that earlier rules published is scored again by today's, with the counts that were just made.
      tokenCache: scoring < SCORING_VERSION ? 'write' : 'read',
      tokenFile: join(counts, 'token-cache'),
    }),
  )
}
