import { extname } from 'node:path'
import type { S3Client } from '@aws-sdk/client-s3'
import type { Settings } from '../../setup/config/load.ts'
import { type Destination, destinationOf } from './destination.ts'
import { awsFailure } from './failure.ts'
import { loadSdk } from './sdk.ts'

type Sdk = typeof import('@aws-sdk/client-s3')

export const AT_ONCE = { concurrency: 8 }

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.json': 'application/json',
  '.md': 'text/markdown; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.webp': 'image/webp',
}

/**
 * The published folder in S3. Paths are those within an output folder. It is not named Bucket because TypeScript 7.1
 * would then rename the key `Bucket` in its private method when it builds the package.
 */
export class BucketFolder {
  readonly destination: Destination
  #sdk: Sdk
  #client: S3Client

  /** Bad settings are refused before anything is installed. */
  static async open(settings: Settings): Promise<BucketFolder> {
    return new BucketFolder(destinationOf(settings), await loadSdk('@aws-sdk/client-s3', settings), settings)
  }

  private constructor(destination: Destination, sdk: Sdk, settings: Settings) {
    const endpoint = settings.s3Endpoint ?? settings.variables.AWS_ENDPOINT_URL
    this.destination = destination
    this.#sdk = sdk
    this.#client = new sdk.S3Client({
      ...this.destination.client,
      followRegionRedirects: true,
      // Other servers seldom have a host name for each bucket, and many reject the SDK's optional checksums.
      ...(endpoint && { endpoint, forcePathStyle: true, requestChecksumCalculation: 'WHEN_REQUIRED' }),
    })
  }

  /** Undefined only if the server says that there is no such file: a refusal is not an empty bucket. */
  async get(path: string): Promise<Uint8Array | undefined> {
    try {
      const { Body } = await this.#client.send(new this.#sdk.GetObjectCommand(this.#locate(path)))
      return await Body?.transformToByteArray()
    } catch (error) {
      if (error instanceof this.#sdk.NoSuchKey) return undefined
      throw awsFailure(`read ${this.destination.url}${path}`, error, 's3:GetObject and s3:ListBucket')
    }
  }

  /** The paths that start with `start`. */
  async list(start: string): Promise<string[]> {
    const { bucket, prefix, url } = this.destination
    const paths: string[] = []
    try {
      const pages = this.#sdk.paginateListObjectsV2(
        { client: this.#client },
        { Bucket: bucket, Prefix: prefix + start },
      )
      for await (const { Contents = [] } of pages) paths.push(...Contents.flatMap(({ Key }) => Key ?? []))
    } catch (error) {
      throw awsFailure(`list ${url}${start}`, error, 's3:ListBucket')
    }
    return paths.map((key) => key.slice(prefix.length))
  }

  async put(path: string, content: string | Uint8Array): Promise<void> {
    const ContentType = CONTENT_TYPES[extname(path)] ?? 'application/octet-stream'
    try {
      await this.#client.send(new this.#sdk.PutObjectCommand({ ...this.#locate(path), Body: content, ContentType }))
    } catch (error) {
      throw awsFailure(`write ${this.destination.url}${path}`, error, 's3:PutObject')
    }
  }

  close(): void {
    this.#client.destroy()
  }

  #locate(path: string): { Bucket: string; Key: string } {
    return { Bucket: this.destination.bucket, Key: this.destination.prefix + path }
  }
}
