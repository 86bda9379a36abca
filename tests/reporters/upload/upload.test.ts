import { rmSync } from 'node:fs'
import { http, HttpResponse } from 'msw'
import { setupServer } from 'msw/node'
import { afterAll, beforeAll, describe, expect, vi } from 'vitest'
import { SUITES } from '../../../specs/suites.ts'
import { bench } from '../../../bench/suite.ts'
import { entryIds } from '../../../reporters/history/store.ts'
import { shareHistory } from '../../../reporters/upload/history.ts'
import { invalidate } from '../../../reporters/upload/cloudfront.ts'
import { destinationOf } from '../../../reporters/upload/destination.ts'
import { afterRun, beforeRun } from '../../../reporters/upload/hooks.ts'
import { upload } from '../../../reporters/upload/upload.ts'
import { test, Workspace } from '../../support/workspace.ts'
import { measure } from '../history/made-up.ts'
import { configurePaper, outputOf, published } from '../report/outputs.ts'
import { findRclone } from './needs.ts'
import { startS3 } from './s3-server.ts'

const beforeBench = (settings) => beforeRun(settings, bench.keepsFile(settings) ? bench.file : undefined)

const probe = new Workspace()
const rclone = findRclone(probe.env.WIREBENCH_CACHE_DIR)
probe.remove()

// In this process too, the SDK must find no role, profile or credentials of the machine.
for (const name of Object.keys(process.env).filter((key) => key.startsWith('AWS_'))) vi.stubEnv(name, undefined)
vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true')
vi.stubEnv('AWS_CONFIG_FILE', '/dev/null')
vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', '/dev/null')

const PAPER_RUN = ['agentic', '--stacks', 'paper']
const REPORT = ['environment.json', 'versions.json', 'publish-readiness.json', 'summary.md', 'report-data.json']
const suitesIn = (bucket) => JSON.parse(bucket.read('site/report-data.json')).sections.map(({ suite }) => suite)

function incomplete(file) {
  const document = published(file)
  document.harness.complete = false
  return document
}

describe.skipIf(!rclone)('against a real S3 server', () => {
  let s3
  beforeAll(async () => {
    s3 = await startS3(rclone)
  })
  afterAll(() => s3.close())

  test('a run uploads its published files, the index last, and evidence only on request', async ({ workspace }) => {
    const bucket = await s3.newBucket()
    configurePaper(workspace)
    const dotEnv = Object.entries(bucket.env).map((entry) => entry.join('='))
    workspace.write('.env', dotEnv.join('\n'))
    const env = { AWS_EC2_METADATA_DISABLED: 'true' }

    const run = await workspace.wirebench(PAPER_RUN, env)
    expect(run.exitCode, run.all).toBe(0)
    expect(run.all).toContain(`Uploaded 8 files to s3://${bucket.env.S3_BUCKET}/site/`)
    const [entry] = entryIds(workspace.path('output'))
    expect(bucket.puts().map(({ key }) => key)).toEqual(
      ['agentic.json', `history/${entry}.json`, ...REPORT, 'index.html'].map((name) => `site/${name}`),
    )
    expect(bucket.puts().at(0).type).toBe('application/json')
    expect(bucket.puts().at(-1).type).toBe('text/html; charset=utf-8')
    for (const name of ['agentic.json', 'index.html']) {
      expect(bucket.read(`site/${name}`)).toBe(workspace.read(`output/${name}`))
    }

    const again = await workspace.command(['publish', 'output', '--upload-evidence'], env)
    expect(again.exitCode, again.all).toBe(0)
    const plan = `runs/${workspace.json('output/agentic.json').harness.run_id}/plan.json`
    expect(bucket.read(`site/${plan}`)).toBe(workspace.read(`output/${plan}`))
    expect(bucket.puts().at(-1).key).toBe('site/index.html')
  })

  test('a failed upload keeps the results, exits 3 and shows no secret', async ({ workspace }) => {
    const bucket = await s3.newBucket()
    configurePaper(workspace)
    const args = [...PAPER_RUN, '--tasks', 'book-upc-table', '--force']
    const { exitCode, all } = await workspace.wirebench(args, {
      ...bucket.env,
      AWS_SECRET_ACCESS_KEY: 'not-the-secret',
    })
    expect(exitCode, all).toBe(3)
    expect(all).toMatch(/The upload failed\. Could not write s3:.*agentic\.json.*Check AWS_ACCESS_KEY_ID/)
    expect(all).not.toContain('not-the-secret')
    expect(bucket.keys()).toEqual([])
    expect(workspace.json('output/agentic.json').results).toHaveLength(1)
    expect(workspace.exists('output/index.html')).toBe(true)
  })

  test('an investigation is held back unless forced, and is then labelled', async ({ workspace }) => {
    const bucket = await s3.newBucket()
    outputOf(workspace, { 'fidelity.json': incomplete('fidelity.json'), 'benchmark.json': published('benchmark.json') })

    const held = await workspace.command(['publish'], bucket.env)
    expect(held.exitCode, held.all).toBe(1)
    expect(held.all).toContain('Not uploaded: fidelity.json is an investigation (complete). --force uploads it')
    expect(bucket.keys()).not.toContain('site/fidelity.json')
    expect(suitesIn(bucket)).toEqual(['bench'])

    const forced = await upload(SUITES, await workspace.settings({ ...bucket.env, WIREBENCH_FORCE_UPLOAD: '1' }))
    expect(forced.state).toBe('uploaded')
    expect(suitesIn(bucket)).toEqual(['fidelity', 'bench'])
    expect(bucket.read('site/index.html')).toContain('<title>Investigation: ')
  })

  test('a run that is held back touches nothing', async ({ workspace }) => {
    const bucket = await s3.newBucket()
    outputOf(workspace, { 'fidelity.json': incomplete('fidelity.json') })
    expect(await afterRun(SUITES, await workspace.settings(bucket.env), 'fidelity')).toMatchObject({ state: 'held' })
    expect(bucket.requests).toEqual([])
  })

  test('with no local output, one suite does not erase another', async ({ workspace }) => {
    const bucket = await s3.newBucket()
    const settings = await workspace.settings(bucket.env)
    const output = outputOf(workspace, { 'report.json': published('report.json') })
    await afterRun(SUITES, settings, 'detection')
    expect(bucket.puts()[0]).toMatchObject({ key: expect.stringContaining('site/screenshots/'), type: 'image/webp' })
    const pictures = bucket.read('site/index.html').match(/data:image\/webp[^"]+/g)
    expect(pictures.length).toBeGreaterThan(1)

    rmSync(output, { recursive: true })
    outputOf(workspace, { 'fidelity.json': published('fidelity.json') })
    await afterRun(SUITES, settings, 'fidelity')
    expect(suitesIn(bucket)).toEqual(['fidelity', 'detection'])
    expect(bucket.read('site/index.html').match(/data:image\/webp[^"]+/g)).toEqual(pictures)
    expect(workspace.exists('output/report.json')).toBe(false)
  })

  test("a run leaves the bucket's other files alone, whatever the local folder holds", async ({ workspace }) => {
    const bucket = await s3.newBucket()
    await bucket.write('site/report.json', '{"owl_version":"1.0"}')
    outputOf(workspace, { 'fidelity.json': published('fidelity.json'), 'report.json': published('report.json') })
    await afterRun(SUITES, await workspace.settings(bucket.env), 'fidelity')
    expect(bucket.read('site/report.json')).toBe('{"owl_version":"1.0"}')
    expect(bucket.read('site/index.html')).toContain('report.json is left out: it has no schema_version')
  })

  test('a bucket that may not be read is not taken for an empty one', async ({ workspace }) => {
    const bucket = await s3.newBucket()
    await bucket.write('site/index.html', 'the earlier index')
    bucket.refuse = ({ method }) => method === 'GET'
    const settings = await workspace.settings({ ...bucket.env, WIREBENCH_CONCURRENCY: '1' })
    await expect(beforeBench(settings)).rejects.toThrow('The credentials need s3:GetObject and s3:ListBucket')

    outputOf(workspace, { 'fidelity.json': published('fidelity.json') })
    expect(await upload(SUITES, settings)).toMatchObject({
      state: 'failed',
      text: expect.stringContaining('s3:GetObject'),
    })
    expect(bucket.read('site/index.html')).toBe('the earlier index')
  })

  test("--concurrency starts from the bucket's timings only where there are no local ones", async ({ workspace }) => {
    const bucket = await s3.newBucket()
    const settings = await workspace.settings({ ...bucket.env, WIREBENCH_CONCURRENCY: '1' })
    expect(await beforeBench(settings)).toBeUndefined()

    await bucket.write('site/benchmark.json', 'from the bucket')
    expect(await beforeBench(await workspace.settings(bucket.env))).toBeUndefined()
    expect(await beforeBench(settings)).toMatch(/^Starting from s3:.*site\/benchmark\.json/)
    expect(workspace.read('output/benchmark.json')).toBe('from the bucket')

    workspace.write('output/benchmark.json', 'local')
    await beforeBench(settings)
    expect(workspace.read('output/benchmark.json')).toBe('local')
  })

  test('two writers at once lose no entry, and an investigation stays at home', async ({ workspace }) => {
    const bucket = await s3.newBucket()
    const share = async (stack) => {
      await measure(workspace, stack, '1', { output: stack })
      await measure(workspace, `${stack}-few`, '1', { output: stack, tasks: 2 })
      return workspace.settings({ ...bucket.env, OUTPUT_DIR: workspace.path(stack) })
    }
    const writers = [await share('a'), await share('b')]
    const sent = await Promise.all(writers.map(shareHistory))
    expect(sent).toMatchObject(Array(2).fill({ state: 'uploaded', text: expect.stringContaining('kept back: 1') }))
    const [board] = JSON.parse(bucket.read('site/history.json')).leaderboards
    expect(board.stacks.map(({ stack }) => stack).sort()).toEqual(['a', 'b'])
    expect(bucket.puts().find(({ key }) => key.includes('badges/')).type).toBe('image/svg+xml')
  })

  test('a missing bucket is named', async ({ workspace }) => {
    outputOf(workspace, { 'fidelity.json': published('fidelity.json') })
    const result = await upload(
      SUITES,
      await workspace.settings({ ...(await s3.newBucket()).env, S3_BUCKET: 'absent' }),
    )
    expect(result).toMatchObject({ state: 'failed', text: expect.stringMatching(/s3:\/\/absent.*Check S3_BUCKET/) })
  })

  describe('and CloudFront', () => {
    /** msw answers for CloudFront, at the test's own server, and lets S3's requests through to it. */
    async function withCloudFront(answer, work) {
      const server = setupServer(http.post(`${s3.origin}/2020-05-31/distribution/:id/invalidation`, answer))
      server.listen({ onUnhandledFrame: 'bypass' })
      await work().finally(() => server.close())
    }

    test('the prefix is invalidated once the index is up', async ({ workspace }) => {
      const bucket = await s3.newBucket()
      outputOf(workspace, { 'fidelity.json': published('fidelity.json') })
      const settings = await workspace.settings({ ...bucket.env, CLOUDFRONT_DISTRIBUTION_ID: 'E123' })
      const calls = []
      const answer = async ({ request, params }) => {
        const signed = request.headers.get('authorization')
        calls.push({ id: params.id, signed, body: await request.text(), after: bucket.puts().at(-1).key })
        return HttpResponse.xml('<Invalidation><Id>I1</Id><Status>InProgress</Status></Invalidation>', { status: 201 })
      }
      await withCloudFront(answer, async () => {
        expect((await upload(SUITES, settings)).text).toContain('Invalidated /site/* on CloudFront.')
      })
      expect(calls).toEqual([
        {
          id: 'E123',
          signed: expect.stringMatching(/Credential=test-access-key\/.*\/cloudfront\//),
          body: expect.stringContaining('<Quantity>1</Quantity><Items><Path>/site/*</Path></Items>'),
          after: 'site/index.html',
        },
      ])
    })

    test.for([
      [404, 'NoSuchDistribution', 'Check CLOUDFRONT_DISTRIBUTION_ID'],
      [403, 'AccessDenied', 'The credentials need cloudfront:CreateInvalidation'],
    ])('%i %s names the fix', async ([status, code, fix], { workspace }) => {
      const settings = await workspace.settings({ ...(await s3.newBucket()).env, CLOUDFRONT_DISTRIBUTION_ID: 'E123' })
      const body = `<ErrorResponse><Error><Code>${code}</Code><Message>No.</Message></Error></ErrorResponse>`
      await withCloudFront(
        () => HttpResponse.xml(body, { status }),
        async () => await expect(invalidate(settings)).rejects.toThrow(`CloudFront E123: No. ${fix}.`),
      )
    })
  })
})

test.for([
  ['detection-reports', 'detection-reports/'],
  ['/a//b/', 'a/b/'],
  ['/', ''],
  ['', 'detection-reports/'],
])('S3_PREFIX "%s" is "%s"', async ([S3_PREFIX, prefix], { workspace }) => {
  expect(destinationOf(await workspace.settings({ S3_BUCKET: 'b', S3_PREFIX })).prefix).toBe(prefix)
})

test.for([
  [{}, 'S3_BUCKET is not set'],
  [{ S3_BUCKET: 's3://b/folder' }, 'A folder goes in S3_PREFIX'],
  [{ S3_BUCKET: 'b', AWS_ACCESS_KEY_ID: 'only-the-key' }, 'Set both, or neither'],
])('%o is refused', async ([env, message], { workspace }) => {
  const settings = await workspace.settings(env)
  expect(() => destinationOf(settings)).toThrow(message)
})
