import { existsSync } from 'node:fs'
import { findOnPath } from '../../setup/process/chromium.ts'

/** Chromium's headless shell, where it is installed: it starts in a third of the time, and so is every workspace's default. */
export const SHELL = findOnPath('chromium-headless-shell')

export const QUICK_CHROMIUM = SHELL ? 'headless-shell' : 'playwright'

/** The whole Chromium, for tests of what depends on it: snapshots, windows and fingerprints. */
export const FULL_CHROMIUM = { CHROME_BIN: process.env.CHROME_BIN ?? '' }

/** The same with no flag of ours added, for tests of how it is started and ended. */
export const USERS_CHROMIUM = { CHROME_BIN: process.env.CHROME_BIN ?? ['/usr/bin/chromium'].find(existsSync) ?? '' }
