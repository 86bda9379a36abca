// All that `import … from 'wirebench'` offers. Whatever is added here has to keep working in every later release.
// The suites bring their own settings into the type of a config.
import './specs/suites.ts'

export {
  type Config,
  defineConfig,
  defineDialect,
  type Dialect,
  type PageNode,
  parseAriaSnapshot,
  type Snapshot,
} from './setup/config/public.ts'
