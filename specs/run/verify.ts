import { type Verification, verify } from '../../reporters/verify/verify.ts'
import { SUITES } from '../suites.ts'
import { replaySuite } from './replay.ts'

/** Checks an output folder by replaying its runs with no token cache, which anyone could have written. */
export function verifyOutput(folder: string): Promise<Verification> {
  return verify(SUITES, folder, async (suite, outputDir, run, scoring) => {
    const { published } = await replaySuite(suite, { outputDir, run, publishTo: outputDir, tokenCache: 'off', scoring })
    return published
  })
}
