import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { expect, onTestFinished, vi } from 'vitest'
import { installPackage } from '../../../setup/process/npm-package.ts'
import { test } from '../../support/workspace.ts'

test('a tag is resolved afresh for each run, and with no network stays what it was', async ({ workspace }) => {
  let version
  const registry = createServer(({ url, headers }, response) => {
    if (url.endsWith('.tgz')) return response.end(readFileSync(workspace.path('tool.tgz')))
    const versions = {
      [version]: { name: 'tool', version, dist: { tarball: `http://${headers.host}/${version}.tgz` } },
    }
    response.end(JSON.stringify({ name: 'tool', 'dist-tags': { latest: version }, versions }))
  })
  await once(registry.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => vi.unstubAllEnvs())
  vi.stubEnv('npm_config_registry', `http://127.0.0.1:${registry.address().port}`)
  vi.stubEnv('npm_config_noproxy', '127.0.0.1')
  const newRun = async (label) => {
    vi.stubEnv('WIREBENCH_INTERNAL_RESOLVED', '{}')
    vi.stubEnv('npm_config_cache', workspace.path(`npm-${label}`))
    return (await installPackage('tool@latest', { cacheDir: workspace.path('cache'), cwd: workspace.dir })).version
  }

  for (version of ['1.0.0', '1.1.0']) {
    workspace.write('package/package.json', JSON.stringify({ name: 'tool', version }))
    await workspace.run('tar', ['-czf', 'tool.tgz', 'package'])
    expect(await newRun(version)).toBe(version)
  }
  registry.close().closeAllConnections()
  expect(await newRun('offline')).toBe('1.1.0')
})
