// Runs the steps of action.yml as a runner would, on a repository of a stand-in stack. `gh` is a stand-in too.
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { load } from 'js-yaml'
import { expect } from 'vitest'
import { ROOT, test } from '../support/workspace.ts'

const ACTION = load(readFileSync(join(ROOT, 'action.yml'), 'utf8'))
const SERVER = readFileSync(join(ROOT, 'tests/support/paper-stack.mjs'), 'utf8')
const CONFIG = `import { defineConfig } from 'wirebench'
export default defineConfig({ stacks: [{ id: 'mine', command: 'node', args: ['built.mjs'] }] })`

async function shell(workspace, script, env) {
  const { exitCode, all } = await workspace.run('bash', ['-eo', 'pipefail', '-c', script], env)
  return { exitCode, all }
}

async function runAction(workspace, name, github) {
  const defaults = Object.entries(ACTION.inputs).map(([key, input]) => [key, input.default])
  const given = { stack: 'mine', tasks: 'book-upc-table,catalogue-last-page', build: 'cp server.mjs built.mjs' }
  const context = { github, inputs: { ...Object.fromEntries(defaults), ...given, token: 'none' } }
  const evaluate = (code) => runInNewContext(code.replaceAll(/\.([a-z][\w-]*)/g, '?.["$1"]'), context) ?? ''
  const runner = {
    PATH: `${join(workspace.root, 'bin')}:${workspace.env.PATH}`,
    RUNNER_TEMP: join(workspace.root, name),
    GITHUB_ACTION_PATH: ROOT,
    GITHUB_STEP_SUMMARY: join(workspace.root, 'summary.md'),
  }
  mkdirSync(runner.RUNNER_TEMP)
  let last
  for (const step of ACTION.runs.steps.filter((own) => !own.if || evaluate(own.if))) {
    const env = Object.entries(step.env ?? {}).map(([key, value]) => [key, `${evaluate(value.slice(3, -2))}`])
    last = { step: step.name, ...(await shell(workspace, step.run, { ...runner, ...Object.fromEntries(env) })) }
    if (last.exitCode !== 0) break
  }
  return last
}

test('a pull request that grows a tool fails with a comment, and releases join the history', async ({ workspace }) => {
  symlinkSync(join(ROOT, 'node_modules'), join(workspace.root, 'node_modules'))
  chmodSync(workspace.write('../bin/gh', `#!/bin/sh\necho "$3" | cat - "$5" > "$HOME/comment"`), 0o755)
  workspace.write('wirebench.config.ts', CONFIG)
  const commit = async (server) => {
    workspace.write('server.mjs', server)
    const script = `git add server.mjs *.ts && git -c user.name=t -c user.email=t@example.com commit -qm change
      git push -q origin HEAD:refs/heads/main && git rev-parse HEAD`
    return (await shell(workspace, script)).all
  }
  const release = (tag_name) =>
    runAction(workspace, tag_name, { event_name: 'release', event: { release: { tag_name } } })
  await shell(workspace, 'git init -q --bare ../origin && git init -q && git remote add origin "$HOME/origin"')

  const sha = await commit(SERVER)
  expect(await release('v1.0.0')).toMatchObject({ exitCode: 0 })
  await commit(SERVER.replace('Open a page', 'Open a page. '.repeat(30)))
  const pull_request = { base: { sha }, head: { repo: { full_name: 'o/r' } }, html_url: 'the-pull-request' }
  const pulled = await runAction(workspace, 'pull', {
    event_name: 'pull_request',
    repository: 'o/r',
    event: { pull_request },
  })
  expect(pulled).toMatchObject({ step: 'Compare and comment', exitCode: 1 })
  expect(workspace.read('../comment')).toMatch(/^the-pull-request\n[^]*browser\\?_navigate \| grew/)
  expect(workspace.read('../comment')).toContain(workspace.read('../summary.md'))

  expect(await release('v1.1.0')).toMatchObject({ exitCode: 0 })
  const { trends } = JSON.parse((await shell(workspace, 'git -C ../origin show gh-pages:history.json')).all)
  expect(trends).toMatchObject([
    {
      name: 'mine',
      releases: [{ version: 'v1.0.0' }, { version: 'v1.1.0', step: { tools: [{ name: 'browser_navigate' }] } }],
    },
  ])
})
