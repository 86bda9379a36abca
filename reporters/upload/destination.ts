import type { Settings } from '../../setup/config/load.ts'
import { UsageError } from '../../setup/base/usage-error.ts'

export interface Destination {
  bucket: string
  /** Empty, or ends with a slash. */
  prefix: string
  url: string
  /** What the S3 and CloudFront clients share. */
  client: {
    region: string
    credentials?: { accessKeyId: string; secretAccessKey: string; sessionToken?: string }
    requestHandler: { connectionTimeout: number; socketTimeout: number }
  }
}

/** Checks the settings, and contacts nothing. */
export function destinationOf(settings: Settings): Destination {
  const { s3Bucket: bucket, awsAccessKeyId: accessKeyId, awsSecretAccessKey: secretAccessKey } = settings
  if (!bucket) throw new UsageError('S3_BUCKET is not set. Set it to the bucket to publish to.')
  if (!/^[\w.-]+$/.test(bucket)) {
    throw new UsageError(`S3_BUCKET is "${bucket}": expected a bucket's name alone. A folder goes in S3_PREFIX.`)
  }
  if (!accessKeyId !== !secretAccessKey) {
    throw new UsageError('Only one of AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY is set. Set both, or neither.')
  }
  const prefix = (settings.s3Prefix.match(/[^/]+/g) ?? []).map((folder) => `${folder}/`).join('')
  return {
    bucket,
    prefix,
    url: `s3://${bucket}/${prefix}`,
    client: {
      region: settings.awsRegion,
      // Given here because they may come from .env, which the SDK does not read.
      ...(accessKeyId &&
        secretAccessKey && { credentials: { accessKeyId, secretAccessKey, sessionToken: settings.awsSessionToken } }),
      // The SDK would wait for ever on a server that has gone silent.
      requestHandler: { connectionTimeout: 30_000, socketTimeout: 120_000 },
    },
  }
}
