import { findOnPath } from '../../../setup/browsers/chromium.ts'

/** The id of Chromium's headless shell, where it is installed: it does the same work in a third of the time. */
export const QUICK_CHROMIUM = findOnPath('chromium-headless-shell') ? 'headless-shell' : 'playwright'
