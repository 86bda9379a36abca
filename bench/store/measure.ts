import { createHash, randomUUID } from 'node:crypto'
import { seeded } from '../../fixtures/random.ts'
import { now, roundMs } from '../../setup/base/clock.ts'
import { poll } from '../../setup/base/poll.ts'
import type { Settings } from '../../setup/config/load.ts'
import { withScope } from '../../setup/process/scope.ts'
import { startSampler } from '../../setup/witnesses/sampler/sampler.ts'
import type { Samples } from '../evidence.ts'
import type { CellOf } from '../plan-schema.ts'
import { openQdrant, problemOf, type Qdrant } from './qdrant.ts'

const DIMENSIONS = 256
const BATCH = 500
const QUESTIONS = 200
const NEAREST = 5

interface Job {
  cell: CellOf<'store'>
  settings: Settings
  signal: AbortSignal
  client: Qdrant
  collection: string
}

/** Loads a collection of its own, asks it one question at a time, and removes it whatever happens. */
export function measureStore(
  cell: CellOf<'store'>,
  settings: Settings,
  signal: AbortSignal,
): Promise<Samples<'store'>> {
  return withScope(async (scope) => {
    const job = {
      cell,
      settings,
      signal,
      client: await openQdrant(settings, scope),
      collection: `wirebench-${randomUUID()}`,
    }
    const samples: Samples<'store'> = { errors: [], load_ms: null, answers: [], timeline: null }
    const sampler = settings.qdrantUrl ? undefined : await startSampler([scope])
    try {
      samples.load_ms = await load(job)
      samples.answers = await ask(job)
    } catch (error) {
      samples.errors.push(problemOf(error))
    } finally {
      samples.timeline = (await sampler?.stop().catch(() => null)) ?? null
      await job.client.deleteCollection(job.collection).catch((error: unknown) => {
        const problem = `the collection ${job.collection} could not be removed: ${problemOf(error)}`
        // An interrupted cell keeps no evidence.
        if (signal.aborted) console.error(settings.secrets.redact(problem))
        samples.errors.push(problem)
      })
    }
    return samples
  })
}

/** Gives the time that the server took, which leaves out the making of vectors. */
async function load({ cell: { tenants, facts }, settings, signal, client, collection }: Job): Promise<number> {
  await client.createCollection(collection, { vectors: { size: DIMENSIONS, distance: 'Cosine' } })
  const indexes = { tenant: { type: 'keyword', is_tenant: true }, key: { type: 'keyword' } }
  for (const [field_name, field_schema] of Object.entries(indexes))
    await client.createPayloadIndex(collection, { field_name, field_schema, wait: true })
  let ms = 0
  for (let first = 0; first < tenants * facts; first += BATCH) {
    signal.throwIfAborted()
    const ids = Array.from({ length: Math.min(BATCH, tenants * facts - first) }, (_, index) => first + index)
    const points = ids.map((id) => ({ id, vector: vectorOf(id, settings.seed), payload: payloadOf(id, facts) }))
    const start = now()
    await client.upsert(collection, { points, wait: true })
    ms += now() - start
  }
  const start = now()
  const isIndexed = async (): Promise<true | undefined> =>
    (await client.getCollection(collection)).status === 'green' || undefined
  if (!(await poll(isIndexed, { signal, timeoutMs: settings.stepTimeout * 1000, everyMs: 100 })))
    throw new Error(`the collection was not indexed within ${settings.stepTimeout} s (WIREBENCH_STEP_TIMEOUT)`)
  return roundMs(ms + now() - start)
}

async function ask({
  cell,
  settings: { seed },
  signal,
  client,
  collection,
}: Job): Promise<Samples<'store'>['answers']> {
  const random = seeded(seed, cell.id)
  const answers: Samples<'store'>['answers'] = []
  for (let turn = 0; turn < QUESTIONS; turn++) {
    for (const kind of ['search', 'lookup'] as const) {
      signal.throwIfAborted()
      const id = random.number.int(cell.tenants * cell.facts - 1)
      const { tenant, key } = payloadOf(id, cell.facts)
      const wanted = Object.entries(kind === 'search' ? { tenant } : { tenant, key })
      const filter = { must: wanted.map(([field, value]) => ({ key: field, match: { value } })) }
      const [body, query] = [{ filter, limit: NEAREST, with_payload: true }, vectorOf(id, seed)]
      const start = now()
      const { points } = await (kind === 'search'
        ? client.query(collection, { ...body, query })
        : client.scroll(collection, body))
      const ms = roundMs(now() - start)
      answers.push({
        kind,
        id,
        tenant,
        ms,
        found: points.map((point) => ({ id: point.id, tenant: point.payload?.tenant ?? null })),
      })
    }
  }
  return answers
}

/** Every tenant has the same keys, so a lookup that ignores the tenant finds another's fact. */
function payloadOf(id: number, facts: number): { tenant: string; key: string } {
  return { tenant: `tenant-${Math.floor(id / facts)}`, key: `fact-${id % facts}` }
}

function vectorOf(id: number, seed: number): number[] {
  const bytes = createHash('shake256', { outputLength: DIMENSIONS }).update(`${seed} ${id}`).digest()
  return Array.from(bytes, (byte) => byte - 127.5)
}
