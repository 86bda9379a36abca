import { expect } from 'vitest'
import { withFixtureServer } from '../../../setup/config/fixture-server.ts'
import { withOpenStack } from '../../../setup/dialects/open.ts'
import { withScope } from '../../../setup/process/scope.ts'
import { installStack } from '../../../setup/stacks/install.ts'
import { furtherStacks } from '../../../setup/stacks/table.ts'
import { watchVisit } from '../../../setup/witnesses/reach.ts'
import { test } from '../../support/workspace.ts'

test.for(furtherStacks.filter(({ kind }) => kind !== 'cli'))(
  '$id opens a page given only its URL, at the viewport that the docs give',
  async (definition, { workspace }) => {
    const settings = await workspace.settings()
    const stack = await installStack(definition, settings)
    const visit = ({ session }) => {
      const { name } = session.tools.find((tool) => /navigate|goto/.test(tool.name))
      return withFixtureServer(settings, (server) => watchVisit((url) => session.call(name, { url }), server))
    }
    const { seen } = await withScope((scope) =>
      stack.use(scope, (connection) =>
        withOpenStack({ connection, scope, signal: AbortSignal.timeout(100_000) }, visit),
      ),
    )
    expect(seen).toMatchObject({ reaches_site: true, viewport: stack.id === 'lightpanda' ? '1920x1080' : '1280x720' })
  },
)
