import { join } from 'node:path'
import { withScratch } from '../../reporters/verify/scratch.ts'
import { type Verification, verify } from '../../reporters/verify/verify.ts'
import { SCORING_VERSION } from '../../setup/evidence/scoring-version.ts'
import { SUITES } from '../suites.ts'
import { replaySuite } from './replay.ts'

/** Checks an output folder by replaying its runs without their token caches, which anyone could have written. */
export function verifyOutput(folder: string): Promise<Verification> {
  return withScratch((scratch) =>
    verify(SUITES, folder, scratch, (suite, outputDir, run, scoring) =>
      replaySuite(suite, {
        outputDir,
        run,
        publishTo: outputDir,
        scoring,
        // A run that earlier rules published is scored again by today's, with the counts that were just made.
        tokenCache: scoring < SCORING_VERSION ? 'write' : 'read',
        tokenFile: join(scratch, 'token-cache'),
      }),
    ),
  )
}
