import { globSync, readFileSync, statSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3'
import { Scope } from '../../../setup/process/scope.ts'

const KEY = 'test-access-key'
const SECRET = 'test-secret-key'

/** A real S3 server on loopback, which checks signatures, behind a proxy that records requests and can refuse one. */
export async function startS3(rclone) {
  const scope = new Scope()
  const root = scope.folder('s3')
  const flags = ['--addr', '127.0.0.1:0', '--auth-key', `${KEY},${SECRET}`]
  const child = scope.spawn(rclone, ['serve', 's3', root, ...flags], { stdio: ['ignore', 'ignore', 'pipe'] })
  const port = await new Promise((resolve, reject) => {
    child.on('exit', (code) => reject(new Error(`rclone exited with ${code}`)))
    createInterface({ input: child.stderr }).on('line', (line) => {
      const [, found] = /127\.0\.0\.1:(\d+)/.exec(line) ?? []
      if (found) resolve(found)
    })
  })

  // Tests fill a bucket through rclone, which would not see a file put on disk. With its folder cache off it would, but it
  // then spins for ever on a deep tree.
  const direct = new S3Client({
    endpoint: `http://127.0.0.1:${String(port)}`,
    region: 'us-east-1',
    forcePathStyle: true,
    credentials: { accessKeyId: KEY, secretAccessKey: SECRET },
    requestChecksumCalculation: 'WHEN_REQUIRED',
  })
  const buckets = new Map()
  const proxy = createServer((incoming, outgoing) => {
    const { method, url, headers } = incoming
    const [, name, ...key] = decodeURIComponent(url.split('?')[0]).split('/')
    const seen = { method, key: key.join('/'), type: headers['content-type'] }
    const bucket = buckets.get(name)
    bucket?.requests.push(seen)
    if (bucket?.refuse(seen)) {
      incoming.resume()
      return outgoing.writeHead(403).end('<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>')
    }
    const forwarded = request({ host: '127.0.0.1', port, method, path: url, headers, agent: false }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    )
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()))
  })
  await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve))
  const origin = `http://127.0.0.1:${proxy.address().port}`

  return {
    origin,
    async newBucket() {
      const name = `bucket-${buckets.size}`
      const folder = join(root, name)
      await direct.send(new CreateBucketCommand({ Bucket: name }))
      const bucket = {
        requests: [],
        refuse: () => false,
        // Explicit credentials and endpoints, so that the SDK never looks for others.
        env: {
          S3_BUCKET: name,
          S3_PREFIX: 'site',
          AWS_ACCESS_KEY_ID: KEY,
          AWS_SECRET_ACCESS_KEY: SECRET,
          AWS_ENDPOINT_URL: origin,
          AWS_EC2_METADATA_DISABLED: 'true',
        },
        keys: () =>
          globSync('**', { cwd: folder })
            .filter((key) => statSync(join(folder, key)).isFile())
            .sort(),
        puts: () => bucket.requests.filter(({ method }) => method === 'PUT'),
        read: (key) => readFileSync(join(folder, key), 'utf8'),
        write: (Key, Body) => direct.send(new PutObjectCommand({ Bucket: name, Key, Body })),
      }
      buckets.set(name, bucket)
      return bucket
    },
    async close() {
      direct.destroy()
      proxy.closeAllConnections()
      proxy.close()
      await scope.close()
    },
  }
}
