import { QDRANT_CLIENT } from '../../bench/store/qdrant.ts'
import { installPackage } from '../../setup/process/npm-package.ts'

export async function install(settings) {
  await installPackage(QDRANT_CLIENT, settings)
}
