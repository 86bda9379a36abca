import { expect } from 'vitest'
import manifest from '../../../package.json' with { type: 'json' }
import { installSdk, SDK_VERSIONS } from '../../../reporters/upload/sdk.ts'
import { test } from '../../support/workspace.ts'

test('the SDK is no dependency, and its types are those of the pinned versions', () => {
  expect(Object.keys(manifest.dependencies).filter((name) => name.startsWith('@aws-sdk'))).toEqual([])
  expect(manifest.devDependencies).toMatchObject(SDK_VERSIONS)
})

test.for([
  [{}, []],
  [{ S3_BUCKET: 'b' }, ['@aws-sdk/client-s3']],
  [{ S3_BUCKET: 'b', CLOUDFRONT_DISTRIBUTION_ID: 'd' }, Object.keys(SDK_VERSIONS)],
])('%j installs %j', async ([env, names], { workspace }) => {
  const installed = await installSdk(await workspace.settings(env))
  expect(installed.map((line) => line.split(' ')[0])).toEqual(names)
})
