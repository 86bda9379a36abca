import { randomUUID } from 'node:crypto'
import type { Settings } from '../../setup/config/load.ts'
import { destinationOf } from './destination.ts'
import { awsFailure } from './failure.ts'
import { loadSdk } from './sdk.ts'

/** Has CloudFront forget all that is under the prefix. Returns the path that was invalidated. */
export async function invalidate(settings: Settings): Promise<string> {
  const { client, prefix } = destinationOf(settings)
  const { AWS_ENDPOINT_URL_CLOUDFRONT, AWS_ENDPOINT_URL } = settings.variables
  const { CloudFrontClient, CreateInvalidationCommand } = await loadSdk('@aws-sdk/client-cloudfront', settings)
  const cloudfront = new CloudFrontClient({ ...client, endpoint: AWS_ENDPOINT_URL_CLOUDFRONT ?? AWS_ENDPOINT_URL })
  const DistributionId = settings.cloudfrontDistributionId
  const path = `/${encodeURI(prefix)}*`
  try {
    const InvalidationBatch = { CallerReference: randomUUID(), Paths: { Quantity: 1, Items: [path] } }
    await cloudfront.send(new CreateInvalidationCommand({ DistributionId, InvalidationBatch }))
    return path
  } catch (error) {
    throw awsFailure(`invalidate ${path} on CloudFront ${DistributionId}`, error, 'cloudfront:CreateInvalidation')
  } finally {
    cloudfront.destroy()
  }
}
