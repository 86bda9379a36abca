import { expect } from 'vitest'
import { answerFromCheckout } from '../../../fixtures/sites/wpt/checkout.ts'
import { isAsked } from '../../../specs/run/asked.ts'
import { findTests } from '../../../specs/wpt/find-tests.ts'
import { plan } from '../../../specs/wpt/plan.ts'
import { wpt } from '../../../specs/wpt/suite.ts'
import { test } from '../../support/workspace.ts'

const HEAD = '<script src="/resources/testharness.js"></script><script src=/resources/testharnessreport.js></script>'

function checkout(workspace, files) {
  for (const [name, text] of Object.entries({ 'resources/testharness.js': '// "lint.py"', ...files }))
    workspace.write(`wpt/${name}`, text)
  return workspace.path('wpt')
}

test('each global and variant is a test, and what cannot be run has its reason', ({ workspace }) => {
  const dir = checkout(workspace, {
    'a/plain.html': HEAD,
    'a/varied.html': `<meta content="?x&amp;y" name="variant"><meta name=variant content=?z>${HEAD}`,
    'a/both.any.js': '',
    'a/far.any.js': '// META: global=worker, shadowrealm\r\n',
    'a/own.worker.js': '',
    'a/frame.html': '<p>No test</p>',
    'a/support/inner.html': HEAD,
    'a/support/deep.js': 'fetch("echo.py?x")',
    'a/support/near.js': 'importScripts("deep.js", "near.js")',
    'b/click.html': `${HEAD}<script src="/resources/testdriver.js"></script>`,
    'b/handler.window.js': '// META: script=../a/support/near.js',
    'b/host.sub.html': HEAD,
    'b/lock.https.html': HEAD,
    'b/look.html': '<link rel="match" href="look-ref.html">',
    'b/look-ref.html': '',
    'b/press-manual.html': HEAD,
    'b/sparse.window.js': '// META: script=/common/utils.js',
  })
  const found = findTests(dir, () => true).map(({ test: name, reason }) => [name, reason ?? 'runs'].join(': '))
  expect(found).toEqual([
    'a/both.any.html: runs',
    'a/both.any.worker.html: runs',
    'a/far.any.worker.html: runs',
    'a/far.any.sharedworker.html: runs',
    'a/far.any.serviceworker.html: it needs HTTPS',
    'a/far.any.shadowrealm.html: it needs the global shadowrealm',
    'a/own.worker.html: runs',
    'a/plain.html: runs',
    'a/varied.html?x&y: runs',
    'a/varied.html?z: runs',
    'b/click.html: it needs testdriver',
    'b/handler.window.html: it needs a Python handler',
    'b/host.sub.html: it needs substitution',
    'b/lock.https.html: it needs HTTPS',
    'b/look.html: it is a reftest, which compares pictures',
    'b/press-manual.html: it is a manual test',
    'b/sparse.window.html: the checkout lacks /common/utils.js',
  ])
})

test('only the files of the checkout are served', async ({ workspace }) => {
  const dir = checkout(workspace, { '.git/config': 'private', 'a/é b.txt': 'public' })
  workspace.write('beside.txt', 'private')
  const ask = async (path) => (await answerFromCheckout(new Request(`http://site${path}`), { dir })).text()
  expect(await ask('/a/é b.txt')).toBe('public')
  for (const path of ['/..%2Fbeside.txt', '/.git/config', '/a', '/a/%00', '/%'])
    expect(await ask(path)).toBe('Not found')
})

test('with no checkout "all" leaves the suite out, and a wrong path is named', async ({ workspace }) => {
  checkout(workspace, { 'dom/a.html': HEAD })
  expect(isAsked(wpt, await workspace.settings())).toBe(false)
  expect(isAsked(wpt, await workspace.settings({ WIREBENCH_WPT_DIR: 'wpt' }))).toBe(true)
  const planned = async (env) => plan(await workspace.settings(env))
  await expect(planned({})).rejects.toThrow('needs a checkout')
  await expect(planned({ WIREBENCH_WPT_DIR: 'wpt/dom' })).rejects.toThrow(
    'wpt/dom, which has no resources/testharness.js',
  )
  await expect(planned({ WIREBENCH_WPT_DIR: 'wpt', WIREBENCH_WPT_TESTS: '/dom/,do' })).rejects.toThrow(
    'wpt/do holds no test',
  )
})
