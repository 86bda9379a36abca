import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { poll } from '../../../../setup/base/poll.ts'
import { Scope } from '../../../../setup/process/scope.ts'
import { contentOf, statusOf } from '../../../../setup/witnesses/tap/content.ts'
import { readConversation } from '../../../../setup/witnesses/tap/conversation.ts'
import { failureOf } from '../../../../setup/witnesses/tap/failure.ts'
import { startTap } from '../../../../setup/witnesses/tap/tap.ts'

/** A command line `toy` that is this script, and a shell that has its shim. */
async function tapped(script, { input, command = '/bin/sh', env, paths } = {}) {
  const scope = new Scope()
  const cli = { name: 'toy', skill: scope.folder('skill'), input }
  const tap = await startTap({ command, args: ['-c', script, 'toy'], env, cli }, scope, paths)
  onTestFinished(() => tap.close().then(() => scope.close()))
  const { bin, costMs } = await tap.connection.shim()
  const options = { cwd: scope.work, env: { PATH: `${bin}:/usr/bin:/bin` }, extendEnv: false, reject: false }
  return {
    scope,
    costMs,
    call: tap.connection.call,
    toy: (args, more) => execa(join(bin, 'toy'), args, { ...options, stripFinalNewline: false, ...more }),
    shell: (line) => execa('sh', ['-c', line], { ...options, stdin: 'ignore' }),
    heard: () => readConversation(tap.frames(0)),
  }
}

test('the shim passes arguments, both outputs and the exit code through, and the tap has them as a call', async () => {
  const { toy, heard } = await tapped(`printf '[%s]' "$@"; echo no >&2; sleep 0.1; exit 3`)
  const args = ['a b', '', "it's\n$HOME", '-n', '猫']
  const printed = "[a b][][it's\n$HOME][-n][猫]"
  expect(await toy(args, { stdin: 'ignore' })).toMatchObject({ stdout: printed, stderr: 'no\n', exitCode: 3 })
  const [call, ...others] = heard().calls
  expect(others).toEqual([])
  expect(call).toMatchObject({ tool: 'toy', arguments: { args }, bytes: 31, result: { _meta: { exits: [3] } } })
  expect([statusOf(call), contentOf(call.result).texts]).toEqual(['tool_error', [printed, 'no\n']])
  expect(call.answeredAt - call.sentAt).toBeGreaterThan(100)
})

test('a megabyte that is not text goes in and comes out unchanged', async () => {
  const { toy } = await tapped('cat')
  const input = randomBytes(1 << 20)
  expect(input.equals((await toy([], { input, encoding: 'buffer' })).stdout)).toBe(true)
})

test("a loop's input is left alone by a command that does not read it, and a pipe may close early", async () => {
  const { shell, heard } = await tapped('[ "$1" = --stdin ] && cat || seq "$1"', { input: ['--stdin'] })
  expect((await shell('seq 2 | while read n; do toy $n; done; echo in | toy --stdin')).stdout).toBe('1\n1\n2\nin')
  expect((await shell('toy 100000 | head -n 1')).stdout).toBe('1')
  expect(heard().calls.at(-1).bytes).toBe(588_895)
})

test('calls that run at once each get their own answer', async () => {
  const { shell } = await tapped('echo "$1"')
  const { stdout } = await shell('for n in 1 2 3 4; do (echo "$n$(toy $n)") & done; wait')
  expect(stdout.split('\n').sort()).toEqual(['11', '22', '33', '44'])
})

test.each(['SIGINT', 'SIGTERM'])('%s reaches the command, whose last words and exit code come back', async (signal) => {
  const { toy } = await tapped(`trap 'echo bye; exit 7' INT TERM; echo ready; while :; do sleep 0.05; done`)
  const running = toy([], { stdin: 'ignore' })
  await once(running.stdout, 'data')
  running.kill(signal)
  expect(await running).toMatchObject({ stdout: 'ready\nbye\n', exitCode: 7 })
})

test('a shim that is killed takes its command with it', async () => {
  const { toy, heard } = await tapped('echo ready; exec sleep 60', { input: [] })
  const running = toy([], { stdin: 'ignore' })
  await once(running.stdout, 'data')
  running.kill('SIGKILL')
  expect(await poll(() => heard().calls[0].result ?? undefined, { timeoutMs: 5000 })).toMatchObject({
    _meta: { exits: ['SIGKILL'] },
  })
  await running
})

test("the command gets the shell's folder and the variables named after it, and keeps the stack's own", async () => {
  const { shell, scope } = await tapped('echo "$TOY_SESSION $TOY_BROWSER [$TOKEN] $PWD"', {
    env: { TOY_BROWSER: 'ours' },
  })
  const { stdout } = await shell(
    'mkdir sub; cd sub; TOY_SESSION=s TOY_BROWSER=other TOKEN=t toy; echo "[$TOY_BROWSER]"',
  )
  expect(stdout).toBe(`s ours [] ${scope.work}/sub\n[]`)
})

test("a task's file is uploaded by its path, and typed by its name", async () => {
  const { shell, heard } = await tapped('echo "$@"', { paths: { 'cv.pdf': '/cell/cv.pdf' } })
  const { stdout } = await shell('toy upload e1 cv.pdf; toy set --file ./cv.pdf; toy fill e2 cv.pdf')
  expect(stdout).toBe('upload e1 /cell/cv.pdf\nset --file /cell/cv.pdf\nfill e2 cv.pdf')
  expect(heard().calls[0].arguments).toEqual({ args: ['upload', 'e1', 'cv.pdf'] })
})

test("a daemon that holds the command's output does not hold up the call, and ends with the scope", async () => {
  const { toy, scope } = await tapped('setsid sleep 60 & echo $!')
  const pid = Number((await toy([], { stdin: 'ignore' })).stdout)
  const stateOf = () => readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ')[2]
  expect(stateOf()).not.toBe('Z')
  await scope.close()
  expect(await Promise.try(stateOf).catch(() => 'Z')).toBe('Z')
})

test("the shim's trials are timed and are no calls", async () => {
  const { costMs, heard, toy } = await tapped('echo real')
  expect(await costMs()).toBeGreaterThan(0)
  expect(heard().calls).toEqual([])
  expect((await toy([], { stdin: 'ignore' })).stdout).toBe('real\n')
})

test('a command that cannot start, or that never stops printing, is a failure of the stack', async () => {
  const missing = await tapped('', { command: '/no/such/toy' })
  expect(await missing.toy([], { stdin: 'ignore' })).toMatchObject({ exitCode: 127, stderr: /ENOENT/ })
  expect(failureOf(missing.heard())).toMatchObject({ reason: 'stack_crashed' })
  const endless = await tapped('exec cat /dev/zero')
  await expect(endless.call({ args: [] })).rejects.toThrow('passed the limit')
  expect(failureOf(endless.heard())).toMatchObject({ reason: 'output_limit' })
})

test("the one tool runs commands in turn, and reads only the stack's files", async () => {
  const { call, scope, heard } = await tapped('echo "$1" | tee -a page.yml')
  const textOf = async (args) => contentOf(await call(args)).texts.join('')
  writeFileSync(join(scope.folder('skill'), 'more.md'), 'guide')
  writeFileSync(join(scope.folder('login'), 'state.json'), 'secret')
  symlinkSync(join(scope.folder('login'), 'state.json'), join(scope.work, 'link'))
  expect(await textOf({ args: ['a'], more: [['b']] })).toBe('a\nb\n')
  expect(await textOf({ read: 'page.yml' })).toBe('a\nb\n')
  expect(await textOf({ read: 'more.md' })).toBe('guide')
  for (const read of ['link', '../../login/state.json'])
    expect(await textOf({ read })).toContain("not the stack's file")
  for (const wrong of [{}, { args: 'open x' }, { args: ['a'], read: 'page.yml' }])
    expect(await textOf(wrong)).toContain('Give either')
  expect(heard().calls).toHaveLength(8)
})
