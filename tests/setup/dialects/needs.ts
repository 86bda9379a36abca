import { installPackage } from '../../../setup/process/npm-package.ts'

export async function install(settings) {
  for (const spec of ['@playwright/mcp@0.0.79', 'chrome-devtools-mcp@1.6.0']) await installPackage(spec, settings)
}
