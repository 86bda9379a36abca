import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { seeded } from '../../fixtures/random.ts'
import { count, duration } from '../../reporters/terminal.ts'
import { Secrets } from '../../setup/base/secrets.ts'
import { readCell, sealCell } from '../../setup/evidence/cell-folder.ts'
import { findRun } from '../../setup/evidence/run-folder.ts'
import { findOnPath } from '../../setup/process/chromium.ts'
import { cellsOf } from '../../specs/agentic/plan-schema.ts'
import { paperStack } from '../support/stacks.ts'
import { ROOT } from '../support/user-folder.ts'
import { ONE_CELL } from './command.ts'
import { copyOfRelease, RELEASE, timeCommand } from './copies.ts'

const CELLS = 400
const LINES_IN_AN_ANSWER = 200
const TARGET = 1.6

/** Replay with no token cache, and verify, on two cores: against one core, and against the release on the same two. */
export async function* measure(workspace) {
  const [first, second] = allowedCores()
  const [one, two] = [`${first}`, `${first},${second}`].map((list) => ['taskset', '--cpu-list', list])
  const release = copyOfRelease(join(workspace.root, 'release'))
  workspace.config({ stacks: [paperStack()] })
  await timeCommand(workspace, release, [...ONE_CELL, '--output=old'])
  const run = findRun(workspace.path('old'), 'agentic', 'latest')
  const bytes = multiply(run)
  cpSync(workspace.path('old'), workspace.path('new'), { recursive: true })
  await timeCommand(workspace, ROOT, [...ONE_CELL, '--output=warm-up'])

  const commands = {
    Replay: (output) => ['agentic', '--replay=latest', `--output=${output}`],
    Verify: (output) => ['verify', output],
  }
  for (const [name, argsFor] of Object.entries(commands)) {
    const time = (copy, output, cores) => {
      rmSync(workspace.path(`${output}/runs/${run.plan.run_id}/token-cache`), { force: true })
      return timeCommand(workspace, copy, argsFor(output), cores)
    }
    const onOne = await time(ROOT, 'new', one)
    const onTwo = await time(ROOT, 'new', two)
    const before = await time(release, 'old', two)
    const row = (what, basis) => ({
      what,
      basis: duration(basis),
      figure: `${duration(onTwo)}, ${count(basis / onTwo, 2)}× as fast`,
      target: `${TARGET}×`,
      met: basis / onTwo >= TARGET,
    })
    yield row(`${name} of ${CELLS} cells (${count(bytes / 1e6)} MB), two cores against one`, onOne)
    yield row(`…against ${RELEASE}`, before)
  }
}

function allowedCores() {
  if (!findOnPath('taskset')) throw new Error('This part needs taskset, which Linux has in util-linux.')
  const [, list] = /Cpus_allowed_list:\s*(\S+)/.exec(readFileSync('/proc/self/status', 'utf8'))
  const cores = list.split(',').flatMap((range) => {
    const [from, to = from] = range.split('-').map(Number)
    return Array.from({ length: to - from + 1 }, (_, index) => from + index)
  })
  if (cores.length < 2) throw new Error(`This part needs two cores, and may use only core ${list}.`)
  return cores
}

/** Repeats a run's one cell, and lengthens each answer with lines that no other has. Gives the size of the taps' logs. */
function multiply({ dir }) {
  const plan = JSON.parse(readFileSync(join(dir, 'plan.json'), 'utf8'))
  const stored = readCell(dir, plan.blocks[0][0])
  plan.details.blocks = Array.from({ length: CELLS }, (_, index) => ({ ...plan.details.blocks[0], run: index + 1 }))
  plan.blocks = plan.details.blocks.map((block) => cellsOf(block).map(({ id }) => id))
  writeFileSync(join(dir, 'plan.json'), JSON.stringify(plan))
  rmSync(join(dir, 'cells'), { recursive: true })

  const random = seeded('cores')
  const sentences = Array.from({ length: 5000 }, () => random.lorem.sentence())
  let serial = 0
  const line = () => `\n  - link "${random.helpers.arrayElement(sentences)}" [ref=x${serial++}]`
  const lengthen = (_, value) =>
    value?.type === 'text'
      ? { ...value, text: value.text + Array.from({ length: LINES_IN_AN_ANSWER }, line).join('') }
      : value
  const longer = (frame) => {
    if (frame.from !== 'server') return frame
    const text = JSON.stringify(JSON.parse(frame.text), lengthen)
    return { ...frame, text, bytes: Buffer.byteLength(text) }
  }
  const files = Object.fromEntries(Object.keys(stored.seal.files).map((name) => [name, stored.bytes(name)]))
  const frames = stored.lines('tap.jsonl')
  let bytes = 0
  for (const id of plan.blocks.flat()) {
    const log = Buffer.from(frames.map((frame) => `${JSON.stringify(longer(frame))}\n`).join(''))
    bytes += log.length
    sealCell(dir, id, { ...files, 'tap.jsonl': log }, stored.seal.sitting, new Secrets())
  }
  if (serial === 0) throw new Error('The cell has no answer with text to lengthen')
  return bytes
}
