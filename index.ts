// All that `import … from 'wirebench'` offers. Whatever is added here has to keep working in every later release.
// These bring the suites' own settings into the type of a config. The package's types keep no other import of them.
import './bench/settings.ts'
import './specs/detection/settings.ts'
import './specs/engines/settings.ts'
import './specs/fidelity/settings.ts'
import './specs/wpt/settings.ts'

export {
  type Config,
  defineConfig,
  defineDialect,
  type Dialect,
  learnedVerbs,
  type PageNode,
  parseAriaSnapshot,
  type Snapshot,
} from './setup/config/public.ts'
