import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { installSdk } from '../../../reporters/upload/sdk.ts'
import { findOnPath } from '../../../setup/process/chromium.ts'

const VERSION = '1.73.3'

export async function install(settings) {
  await installSdk({ ...settings, s3Bucket: 'any', cloudfrontDistributionId: 'any' })
  installRclone(settings)
}

/** Debian's rclone is too old to have `serve s3`, so it comes from conda-forge. */
function installRclone({ cacheDir }) {
  if (findRclone(cacheDir)) return
  if (!findOnPath('micromamba')) {
    console.error('The S3 tests will be skipped. They need rclone 1.65 or later, or micromamba to install it.')
    return
  }
  console.error(`Installing rclone ${VERSION} from conda-forge into ${cacheDir}…`)
  const args = ['create', '-qy', '-r', join(cacheDir, 'mamba'), '-p', prefixIn(cacheDir), '--override-channels']
  execFileSync('micromamba', [...args, '-c', 'conda-forge', `rclone=${VERSION}`], { stdio: ['ignore', 2, 2] })
}

export function findRclone(cacheDir) {
  return [join(prefixIn(cacheDir), 'bin', 'rclone'), findOnPath('rclone')].find((path) => {
    if (!path || !existsSync(path)) return false
    const [, major, minor] = /v(\d+)\.(\d+)/.exec(execFileSync(path, ['version'], { encoding: 'utf8' })) ?? []
    return Number(major) > 1 || Number(minor) >= 65
  })
}

function prefixIn(cacheDir) {
  return join(cacheDir, `rclone-${VERSION}`)
}
