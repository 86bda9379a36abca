import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { ROOT, test } from '../support/workspace.ts'

const LIST_MODULES = `
import { appendFileSync } from 'node:fs'
import { registerHooks } from 'node:module'
registerHooks({ load: (url, context, next) => (appendFileSync('modules', url + '\\n'), next(url, context)) })`

test.for(['report', 'compare output output', 'export'])(
  '%s loads no Vitest, Vite or AWS SDK',
  async (command, { workspace }) => {
    cpSync(join(ROOT, 'tests/compatibility/data/format-1'), workspace.path('output'), { recursive: true })
    const NODE_OPTIONS = `--import=${workspace.write('list.mjs', LIST_MODULES)}`
    const { exitCode, all } = await workspace.wirebench(command.split(' '), { NODE_OPTIONS })
    expect(exitCode, all).toBe(0)
    const packages = workspace.read('modules').match(/(?<=node_modules\/)[^/]+/g)
    expect(packages).toContain('commander')
    expect(packages.filter((name) => /^@?(vite|aws-sdk)/.test(name))).toEqual([])
  },
)
