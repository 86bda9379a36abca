import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, writeFileSync } from 'node:fs'
import { uptime } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ownModule } from '../../../setup/process/own-files.ts'
import { listProcesses } from '../../../setup/process/process-table.ts'
import { Scope } from '../../../setup/process/scope.ts'

const IDLE = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)"
const isAlive = (pid) => listProcesses().some((entry) => entry.pid === pid)
const firstLine = async (child) => String(await once(child.stdout, 'data')).trim()
const startsChild = (options, more = '') =>
  `const child = require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(IDLE)}], { stdio: 'ignore', ...${JSON.stringify(options)} }); child.unref(); console.log(String(child.pid)); ${more}`

test.for([
  ['a descendant in a session of its own, outside the folder', startsChild({ detached: true, cwd: '/' }, IDLE), false],
  ['an orphan that stayed in its session, outside the folder', startsChild({ cwd: '/' }), true],
  ['a daemon that left its session but works in the folder', startsChild({ detached: true }), true],
])('closing ends %s', async ([, program, parentExits]) => {
  const scope = new Scope()
  const parent = scope.spawn(process.execPath, ['-e', program])
  const [line] = await Promise.all([firstLine(parent), parentExits && once(parent, 'exit')])
  expect(scope.pids()).toContain(Number(line))
  await scope.close()
  expect([isAlive(Number(line)), isAlive(parent.pid), existsSync(scope.dir)]).toEqual([false, false, false])
})

const ESCAPE = 'setsid sleep 900 >/dev/null 2>&1 & echo $!'
const onLinux = test.runIf(process.platform === 'linux')

function endAfterTest(...pids) {
  onTestFinished(() => {
    for (const pid of pids.filter(isAlive)) process.kill(pid, 'SIGKILL')
  })
}

async function daemonOf(scope, script, env = {}) {
  const parent = scope.spawn('sh', ['-c', script], { cwd: import.meta.dirname, env: { ...scope.env(), ...env } })
  const [line] = await Promise.all([firstLine(parent), once(parent, 'exit')])
  const pid = Number(line)
  endAfterTest(pid)
  await expect
    .poll(() =>
      listProcesses()
        .find((entry) => entry.pid === pid)
        ?.paths(),
    )
    .toMatch(/^sleep/)
  return pid
}

onLinux.for([
  ["started in the user's project", ESCAPE, {}],
  ['that changed its folder and forked twice', `cd /; (sh -c '${ESCAPE}' &) | cat`, {}],
  ['of a stack with its own HOME', ESCAPE, { HOME: '/' }],
  ['that was handed HOME alone', `env -i HOME="$HOME" ${ESCAPE}`, {}],
])("closing ends a daemon %s, and spares another scope's", async ([, script, env]) => {
  const [scope, other] = [new Scope(), new Scope()]
  onTestFinished(() => other.close())
  const [own, foreign] = await Promise.all([daemonOf(scope, script, env), daemonOf(other, script, env)])
  expect(scope.pids()).toEqual([own])
  await scope.close()
  expect([isAlive(own), isAlive(foreign)]).toEqual([false, true])
})

onLinux("a user's older shell is spared when it looks into the folder, and so is what it starts there", async () => {
  const shell = spawn('sh', { detached: true })
  endAfterTest(shell.pid)
  const shellStartedBy = uptime()
  await expect.poll(uptime, { timeout: 5000 }).toBeGreaterThan(shellStartedBy + 1.6)
  const scope = new Scope()
  shell.stdin.write(`cd ${scope.work}; sleep 900 & echo $!\n`)
  const started = Number(await firstLine(shell))
  endAfterTest(started)
  await scope.close()
  expect([isAlive(shell.pid), isAlive(started)]).toEqual([true, true])
})

onLinux('a terminal that is opened in the folder is spared', async () => {
  const scope = new Scope()
  const env = { PATH: process.env.PATH, THERE: scope.work }
  const terminal = spawn('script', ['-qc', 'cd "$THERE"; echo $$; exec sleep 900', '/dev/null'], { env })
  const pid = Number(await firstLine(terminal))
  endAfterTest(pid)
  await scope.close()
  expect(isAlive(pid)).toBe(true)
})

onLinux('a daemon is ended when the harness is killed outright', async () => {
  const program = `const { Scope } = await import(${JSON.stringify(ownModule('setup/process/scope'))})
    const parent = new Scope().spawn('sh', ['-c', ${JSON.stringify(ESCAPE)}], { cwd: '/' })
    parent.stdout.pipe(process.stdout, { end: false }); setInterval(() => {}, 1000)`
  const harness = spawn(process.execPath, ['--input-type=module', '-e', program])
  const pid = Number(await firstLine(harness))
  endAfterTest(harness.pid, pid)
  await expect.poll(() => listProcesses().find((entry) => entry.pid === pid)?.leader).toBe(pid)
  harness.kill('SIGKILL')
  await expect.poll(() => isAlive(pid), { timeout: 10_000 }).toBe(false)
})

test('a process that merely looks the same is spared, even with a pid that the scope once held', async () => {
  const bystander = spawn(process.execPath, ['-e', IDLE], { detached: true })
  onTestFinished(() => void bystander.kill('SIGKILL'))
  const scope = new Scope()
  writeFileSync(join(scope.dir, 'roots'), `${bystander.pid} 1\n`)
  scope.spawn(process.execPath, ['-e', IDLE])
  await scope.close()
  expect(isAlive(bystander.pid)).toBe(true)
})

test('a harness that is killed outright leaves nothing behind', async () => {
  const program = `const { Scope } = await import(${JSON.stringify(ownModule('setup/process/scope'))})
    const scope = new Scope()
    console.log(JSON.stringify([scope.dir, scope.spawn(process.execPath, ['-e', ${JSON.stringify(IDLE)}]).pid]))`
  const harness = spawn(process.execPath, ['--input-type=module', '-e', program])
  const [dir, pid] = JSON.parse(await firstLine(harness))
  expect([isAlive(pid), existsSync(dir)]).toEqual([true, true])
  harness.kill('SIGKILL')
  await expect.poll(() => [isAlive(pid), existsSync(dir)], { timeout: 30_000 }).toEqual([false, false])
})
