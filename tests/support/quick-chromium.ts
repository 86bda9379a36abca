import { findOnPath } from '../../setup/process/chromium.ts'

/** Chromium's headless shell, where it is installed: it starts in a third of the time, and so is every workspace's default. */
export const SHELL = findOnPath('chromium-headless-shell')

export const QUICK_CHROMIUM = SHELL ? 'headless-shell' : 'playwright'

/** The Chromium that users get, for tests of what depends on it: launch flags, snapshots, windows and fingerprints. */
export const FULL_CHROMIUM = { CHROME_BIN: process.env.CHROME_BIN ?? '' }
