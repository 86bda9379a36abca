import { messageOf } from '../../setup/base/usage-error.ts'

const CREDENTIALS = 'Check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY'

const FIXES: Record<string, string> = {
  CredentialsProviderError: CREDENTIALS,
  InvalidAccessKeyId: CREDENTIALS,
  InvalidClientTokenId: CREDENTIALS,
  SignatureDoesNotMatch: CREDENTIALS,
  ExpiredToken: 'Renew AWS_SESSION_TOKEN',
  NoSuchBucket: 'Check S3_BUCKET',
  NoSuchDistribution: 'Check CLOUDFRONT_DISTRIBUTION_ID',
}

/** An error of the AWS SDK as one line that names the fix. `permission` is what the attempt needs. */
export function awsFailure(attempt: string, error: unknown, permission: string): Error {
  const name = error instanceof Error ? error.name : ''
  // A host with several addresses fails with one error for each, and no message of its own.
  const message = messageOf(error instanceof AggregateError ? error.errors[0] : error).replace(/\.$/, '')
  const fix =
    name === 'AccessDenied'
      ? `The credentials need ${permission}`
      : (FIXES[name] ?? 'Check the network, AWS_REGION and any AWS_ENDPOINT_URL')
  return new Error(`Could not ${attempt}: ${message}. ${fix}.`, { cause: error })
}
