import { existsSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, extname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { Plugin, TestProjectInlineConfiguration, ViteUserConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'
import type { Invocation } from './specs/run/invocation.ts'

if (!process.features.typescript && extname(import.meta.filename) === '.ts') {
  throw new Error(
    `wirebench needs Node 22.18 or later, and this is ${process.version}. Start Vitest with npx, which finds the project's own Node.`,
  )
}

/** `.js` in the installed package. */
const extension = extname(import.meta.filename)
const root = import.meta.dirname
/** The longest that a timer can wait. Vitest would raise a bench file's timeout of 0 to one minute. */
const NEVER = 2 ** 31 - 1
// A computed path, or Vite would bundle the whole harness into this config and load every lazy import at once.
const ownUrl = (path: string): string => pathToFileURL(join(root, path + extension)).href
const { SUITES } = (await import(ownUrl('specs/suites'))) as typeof import('./specs/suites.ts')

/** Tests that start real programs are the smallest files, and take the longest. Started last, they would leave a core idle. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      moduleId.includes('/tests/e2e/')
        ? 0
        : /\/tests\/(setup\/(agents|browsers)|specs\/(detection|fidelity|engines)|fixtures)\/|real-stacks/.test(
              moduleId,
            )
          ? 1
          : 2
    return (await super.sort(files)).toSorted((one, other) => rank(one) - rank(other))
  }
}

export default vitestConfig({})

/** One project for each suite, and two for wirebench's own tests. The suites take turns, and the tests share the last turn. */
export function vitestConfig(invocation: Invocation): ViteUserConfig {
  const suite = (name: string, include: string[], benchFiles: string[]): TestProjectInlineConfiguration => ({
    plugins: [harness(invocation)],
    // Every cell has its own deadline: on Vitest's, the body would keep running into the next cell.
    test: {
      name,
      include,
      benchmark: { include: benchFiles },
      runner: join(root, `specs/run/runner${extension}`),
      maxWorkers: 1,
      testTimeout: NEVER,
      hookTimeout: NEVER,
    },
  })
  const tests = (name: string, include: string, setupFiles: string[]): TestProjectInlineConfiguration => ({
    test: {
      name,
      include: [include],
      setupFiles,
      benchmark: { include: [] },
      // Twice the cores of a small machine, as many tests spend their time waiting.
      maxWorkers: 4,
      // Importing the tree anew for each file would take a quarter of the time.
      isolate: false,
      // V8 would spend a seventh of a short life in growing its heap, and in optimising the code that builds the tokenizer.
      execArgv: ['--min-semi-space-size=16', '--initial-old-space-size=768', '--wasm-tiering-budget=100000000'],
      testTimeout: 400_000,
      hookTimeout: 400_000,
    },
  })
  const projects = [
    ...SUITES.map(({ id, tests: file }) =>
      file.endsWith('.bench') ? suite(id, [], [file + extension]) : suite(id, [file + extension], []),
    ),
    tests('quick', 'tests/**/*.test.ts', ['tests/support/lean/on-path.ts', 'tests/support/warm-stacks.ts']),
    tests('slow', 'tests/**/*.slow.ts', ['tests/support/warm-stacks.ts']),
  ]
  return {
    root,
    plugins: [legibleAnnotations()],
    // An installed package's folder may be read-only.
    cacheDir: join(tmpdir(), `wirebench-vite-${process.getuid?.()}`),
    test: {
      cache: false,
      sequence: { sequencer: LongestFirst },
      passWithNoTests: false,
      taskTitleValueFormatTruncate: 200,
      // Node runs the files as they are, so nothing stands between a timer and the code that it times.
      experimental: { viteModuleRunner: false, nodeLoader: false },
      projects: projects.map((project, index) => ({
        ...project,
        test: { ...project.test, sequence: { groupOrder: Math.min(index, SUITES.length) } },
      })),
    },
  }
}

/** Reporters that a plugin adds survive `--reporter` and `--ui`. */
function harness(invocation: Invocation): Plugin {
  return {
    name: 'wirebench',
    // oxlint-disable-next-line typescript/no-misused-promises -- Vitest awaits this hook, though its type does not say so.
    async configureVitest({ vitest }) {
      const { attach } = (await import(ownUrl('specs/run/attach'))) as typeof import('./specs/run/attach.ts')
      attach(vitest, invocation)
    },
  }
}

/** Vitest's UI writes annotations in yellow on cream, and has no setting for it. So its style sheet is served with one more rule. */
function legibleAnnotations(): Plugin {
  return {
    name: 'wirebench-annotations',
    configureServer({ middlewares }) {
      middlewares.use('/__vitest__/assets', ({ url = '' }, response, next) => {
        const sheet = fileURLToPath(new URL(`client/assets/${basename(url)}`, import.meta.resolve('@vitest/ui')))
        if (extname(sheet) !== '.css' || !existsSync(sheet)) return next()
        response.setHeader('Content-Type', 'text/css')
        response.end(`${readFileSync(sheet, 'utf8')}html:not(.dark) [role=note]{&,& *{color:#422006}}`)
      })
    },
  }
}
