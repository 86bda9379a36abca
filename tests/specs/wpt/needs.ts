import { installPackage } from '../../../setup/process/npm-package.ts'

/** It carries the real testharness.js. */
export function install(settings) {
  return installPackage('wpt-runner@7.0.0', settings)
}
