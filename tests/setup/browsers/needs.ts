import { ensureChromium, findOnPath, installDebianPackages, isRootOnDebian } from '../../../setup/process/chromium.ts'

/** Where these cannot be installed, their tests are skipped. */
export async function install(settings) {
  await ensureChromium(settings)
  const missing = ['chromium-headless-shell', 'firefox-esr'].filter((name) => !findOnPath(name))
  if (missing.length > 0 && isRootOnDebian()) installDebianPackages(...missing)
}
