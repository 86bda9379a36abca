import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { Settings } from '../../setup/config/load.ts'
import { type CacheOptions, installPackage } from '../../setup/process/npm-package.ts'

/** Few users upload, so these are installed on first need. Their types come from the dev dependencies of the same versions. */
export const SDK_VERSIONS = { '@aws-sdk/client-s3': '3.1194.0', '@aws-sdk/client-cloudfront': '3.1184.0' }

interface Clients {
  '@aws-sdk/client-s3': typeof import('@aws-sdk/client-s3')
  '@aws-sdk/client-cloudfront': typeof import('@aws-sdk/client-cloudfront')
}

export async function loadSdk<Name extends keyof Clients>(name: Name, options: CacheOptions): Promise<Clients[Name]> {
  const { prefix } = await installPackage(`${name}@${SDK_VERSIONS[name]}`, options)
  return createRequire(join(prefix, 'package.json'))(name) as Clients[Name]
}

/** Fetches what an upload with these settings needs, and loads none of it. Gives each package with its version. */
export async function installSdk(settings: Settings): Promise<string[]> {
  if (!settings.s3Bucket) return []
  const names: (keyof Clients)[] = ['@aws-sdk/client-s3']
  if (settings.cloudfrontDistributionId) names.push('@aws-sdk/client-cloudfront')
  for (const name of names) await installPackage(`${name}@${SDK_VERSIONS[name]}`, settings)
  return names.map((name) => `${name} ${SDK_VERSIONS[name]}`)
}
