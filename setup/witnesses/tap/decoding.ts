import { brotliDecompressSync, constants, unzipSync, zstdDecompressSync } from 'node:zlib'
import { LIMITS } from '../../base/limits.ts'

export interface Chunk {
  t: number
  bytes: Buffer
}

/** How many bytes may be decoded again and again to time one stream. Past this, its chunks are timed in groups. */
const TIMING_BUDGET = 1 << 28

const maxOutputLength = LIMITS.cellBytes
const unzip = (bytes: Buffer): Buffer => unzipSync(bytes, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH })

// Each takes the start of a stream as well as a whole one.
const DECODERS = new Map<string, (bytes: Buffer) => Buffer>([
  ['identity', (bytes) => bytes],
  ['gzip', unzip],
  ['x-gzip', unzip],
  ['deflate', unzip],
  ['br', (bytes) => brotliDecompressSync(bytes, { maxOutputLength, finishFlush: constants.BROTLI_OPERATION_FLUSH })],
  ['zstd', unzstd],
])

/** Undoes a `content-encoding`. Each piece keeps the time of the chunk that made it readable. Throws if it cannot. */
export function decodeChunks(chunks: Chunk[], encoding: string): Chunk[] {
  const sent = Buffer.concat(chunks.map(({ bytes }) => bytes))
  if (sent.length === 0) return []
  const plain = decode(sent, encoding)
  const stride = Math.max(1, Math.ceil((chunks.length * plain.length) / TIMING_BUDGET))
  let [arrived, given] = [0, 0]
  return chunks.flatMap(({ t, bytes }, index) => {
    arrived += bytes.length
    const isLast = index === chunks.length - 1
    if (!isLast && (index + 1) % stride !== 0) return []
    const readable = isLast ? plain.length : decode(sent.subarray(0, arrived), encoding).length
    return [{ t, bytes: plain.subarray(given, (given = readable)) }]
  })
}

function decode(sent: Buffer, encoding: string): Buffer {
  return (encoding.toLowerCase().match(/[^\s,]+/g) ?? []).reduceRight((bytes, name) => {
    const decoder = DECODERS.get(name)
    if (!decoder) throw new Error('the encoding is unknown')
    return decoder(bytes)
  }, sent)
}

/** Node stops at the end of a zstd frame, and a server may send one for each event. */
function unzstd(bytes: Buffer): Buffer {
  const frames: Buffer[] = []
  for (let offset = 0, room = maxOutputLength; offset < bytes.length;) {
    const options = { maxOutputLength: room, finishFlush: constants.ZSTD_e_flush, info: true }
    // Node's types leave out what `info` returns.
    const { buffer, engine } = zstdDecompressSync(bytes.subarray(offset), options) as unknown as {
      buffer: Buffer
      engine: { bytesWritten: number }
    }
    frames.push(buffer)
    room -= buffer.length
    offset += engine.bytesWritten || bytes.length
  }
  return Buffer.concat(frames)
}
