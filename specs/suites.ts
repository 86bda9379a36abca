import { bench } from '../bench/suite.ts'
import { agentic } from './agentic/suite.ts'
import { detection } from './detection/suite.ts'
import { engines } from './engines/suite.ts'
import { fidelity } from './fidelity/suite.ts'
import type { Suite } from './run/suite.ts'
import { wpt } from './wpt/suite.ts'

/** In the order in which they run and are reported. */
export const SUITES: [Suite, ...Suite[]] = [agentic, fidelity, bench, detection, engines, wpt]
