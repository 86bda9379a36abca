import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { cellDir } from '../../../setup/evidence/cell-folder.ts'
import { findRun, ownBlocks } from '../../../setup/evidence/run-folder.ts'
import { SUITES } from '../../../specs/suites.ts'
import { ROOT, test } from '../../support/workspace.ts'
import { merged, replayed, SHARDS, withoutOrigin } from './shards.ts'

const STORED = join(ROOT, 'tests/compatibility/data/format-1')

test.for(['fidelity', 'bench', 'detection', 'engines'])(
  'the evidence of a %s run, dealt out to two shards, merges to the very same document',
  async (id, { workspace }) => {
    for (const folder of ['whole', ...Object.keys(SHARDS)]) {
      const { plan } = findRun(STORED, id, 'latest')
      const [run, shard] = [`runs/${plan.run_id}`, SHARDS[folder] ?? null]
      cpSync(join(STORED, run), workspace.path(`${folder}/${run}`), { recursive: true })
      workspace.write(`${folder}/${run}/plan.json`, JSON.stringify({ ...plan, shard }))
      const own = ownBlocks(plan.blocks, shard).flat()
      for (const cell of plan.blocks.flat().filter((other) => !own.includes(other)))
        rmSync(cellDir(workspace.path(`${folder}/${run}`), cell), { recursive: true })
    }
    const whole = await replayed(
      workspace,
      SUITES.find((suite) => suite.id === id),
      'whole',
    )
    expect(withoutOrigin(await merged(workspace, id))).toEqual(withoutOrigin(whole))
  },
)
