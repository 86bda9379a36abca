// As much of Qdrant's REST API as the memory store uses. It refuses a request of any other shape.
import { once } from 'node:events'
import { serve } from '@hono/node-server'
import { Hono } from 'hono'
import { z } from 'zod'

const vector = z.array(z.number()).length(256)
const read = z.strictObject({
  filter: z.strictObject({
    must: z.array(z.strictObject({ key: z.string(), match: z.strictObject({ value: z.string() }) })),
  }),
  limit: z.int(),
  with_payload: z.literal(true),
  with_vector: z.literal(false).optional(),
})
const BODIES = {
  create: z.strictObject({ vectors: z.strictObject({ size: z.literal(256), distance: z.literal('Cosine') }) }),
  index: z.strictObject({
    field_name: z.string(),
    field_schema: z.strictObject({ type: z.literal('keyword'), is_tenant: z.boolean().optional() }),
  }),
  upsert: z.strictObject({
    points: z.array(z.strictObject({ id: z.int().min(0), vector, payload: z.looseObject({}) })),
  }),
  query: read.extend({ query: vector }),
  scroll: read,
}

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0)

/** `ignores` is a payload field whose filter it drops. `onRequest` may throw, to refuse a request. */
export async function startQdrantStandIn({ port = 0, key, ignores, onRequest } = {}) {
  const collections = new Map([['theirs', []]])
  const app = new Hono().onError((error, c) => c.json({ status: { error: error.message }, time: 0 }, 400))
  app.get('/', (c) => c.json({ title: 'stand-in', version: '0.0.0' }))
  const route = (method, path, name, answer) =>
    app.on(method, `/collections/:name${path}`, async (c) => {
      if (c.req.header('api-key') !== key) return c.json({ status: { error: 'Wrong key' }, time: 0 }, 403)
      const body = BODIES[name]?.parse(await c.req.json())
      onRequest?.(name, body)
      return c.json({ status: 'ok', time: 0, result: answer(c.req.param('name'), body) })
    })
  const matching = (name, { must }) =>
    collections
      .get(name)
      .filter(({ payload }) => must.every((one) => one.key === ignores || payload[one.key] === one.match.value))
  const done = { operation_id: 0, status: 'completed' }
  route('PUT', '', 'create', (name) => Boolean(collections.set(name, [])))
  route('GET', '', 'get', () => ({ status: 'green' }))
  route('DELETE', '', 'delete', (name) => collections.delete(name))
  route('PUT', '/index', 'index', () => done)
  route('PUT', '/points', 'upsert', (name, { points }) => collections.get(name).push(...points) && done)
  route('POST', '/points/scroll', 'scroll', (name, { filter, limit }) => ({
    points: matching(name, filter)
      .slice(0, limit)
      .map(({ id, payload }) => ({ id, payload })),
  }))
  route('POST', '/points/query', 'query', (name, { filter, limit, query }) => ({
    points: matching(name, filter)
      .map(({ id, payload, vector: own }) => ({
        id,
        payload,
        version: 0,
        score: dot(own, query) / Math.sqrt(dot(own, own) * dot(query, query)),
      }))
      .sort((a, b) => b.score - a.score)
      .slice(0, limit),
  }))
  const server = serve({ fetch: app.fetch, port, hostname: '127.0.0.1', overrideGlobalObjects: false })
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    collections,
    close: () => server.close().closeAllConnections(),
  }
}

if (process.env.QDRANT__TELEMETRY_DISABLED === 'true')
  await startQdrantStandIn({ port: Number(process.env.QDRANT__SERVICE__HTTP_PORT) })
