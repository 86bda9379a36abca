// Loaded before each test file, so that whatever looks for Debian's Chromium finds the lean way to start it.
import { existsSync } from 'node:fs'
import { delimiter } from 'node:path'

const hasDebianBuilds = ['chromium', 'chromium-headless-shell'].every((name) => existsSync(`/usr/bin/${name}`))
if (hasDebianBuilds && !process.env.PATH.startsWith(import.meta.dirname))
  process.env.PATH = import.meta.dirname + delimiter + process.env.PATH
