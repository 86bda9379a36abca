import { findOnPath } from '../../../setup/browsers/chromium.ts'

/** Chromium's headless shell, where it is installed: it does the same work in a third of the time. */
export const SHELL = findOnPath('chromium-headless-shell')

export const QUICK_CHROMIUM = SHELL ? 'headless-shell' : 'playwright'

/** Has the stacks of a command start it. */
export const QUICK_ENV = SHELL ? { CHROME_BIN: SHELL } : {}
