import example from '../../docs/examples/agents/package.json' with { type: 'json' }
import { installPackage } from '../../setup/process/npm-package.ts'

/** What `npm install` would fetch in the folder of the example agents. */
export function install(settings) {
  const [spec, ...peers] = Object.entries(example.dependencies).map((entry) => entry.join('@'))
  return installPackage(spec, settings, { peers })
}
