import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { VIEWPORT } from '../base/limits.ts'
import { findOnPath, installDebianPackages, isRootOnDebian } from '../process/chromium.ts'
import { machineFlags } from '../process/sandbox.ts'

/** WebDriver sizes the window and not the page, and a kiosk window has no frame. A bar about automation would take 56 pixels. */
export function drivenFlags(): string[] {
  return [
    '--kiosk',
    '--disable-infobars',
    // The headless shell has no kiosk, and no frame.
    `--window-size=${VIEWPORT.width},${VIEWPORT.height}`,
    `--screen-info={${VIEWPORT.width}x${VIEWPORT.height}}`,
    ...machineFlags(),
  ]
}

/** The chromedriver beside this Chromium, else the one on the PATH, else one that is installed now. */
export function ensureChromedriver(chromium: string): string {
  const find = (): string | undefined =>
    [join(dirname(chromium), 'chromedriver')].find(existsSync) ?? findOnPath('chromedriver')
  if (!find() && isRootOnDebian()) installDebianPackages('chromium-driver')
  const found = find()
  if (found) return found
  throw new Error(
    "it needs the chromedriver of Chromium's version, beside it or on the PATH. Debian's package is chromium-driver",
  )
}
