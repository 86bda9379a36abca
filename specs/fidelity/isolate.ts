import { lstatSync, readdirSync } from 'node:fs'
import { join, relative } from 'node:path'
import { serveStorage } from '../../fixtures/sites/fidelity/storage.ts'
import { poll } from '../../setup/base/poll.ts'
import type { Verbs } from '../../setup/dialects/dialect.ts'
import { Unsupported } from '../../setup/dialects/session.ts'
import { readConversation } from '../../setup/witnesses/tap/conversation.ts'
import type { ExerciseFile } from './evidence.ts'
import type { Recorder } from './recorder.ts'

const EXIT_TIMEOUT_MS = 5000

/** One client stores a value. Then it is looked for in a new context, by a second client, and after a restart. */
export async function isolate(recorder: Recorder): Promise<void> {
  serveStorage(recorder.site)
  const visit = async (side: string, open: (url: string) => Promise<unknown>): Promise<void> => {
    await open(`${recorder.url}?as=${side}`)
    await recorder.untilMarked(side)
  }
  const visitAsNewClient = (side: string): Promise<boolean> =>
    recorder.step('visit', side, () => recorder.withVerbs((verbs) => visit(side, (url) => verbs.open(url))))

  await recorder.withVerbs(async (verbs) => {
    for (const side of ['writer', 'same']) await visit(side, (url) => verbs.open(url))
    await recorder.step('visit', 'context', () => visit('context', (url) => openIsolated(verbs, url)))
    await visitAsNewClient('client')
  })
  if ('url' in recorder.tap.connection) return
  // No tear-down comes between, as none would for a user: a daemon that outlives its server keeps what it holds.
  await untilExited(recorder)
  await visitAsNewClient('restart')
  await untilExited(recorder)
  recorder.file.home = filesIn(recorder.scope.folder('home'))
}

async function openIsolated(verbs: Verbs, url: string): Promise<unknown> {
  if (!verbs.openIsolated) throw new Unsupported('the stack has no way to open an isolated context')
  return verbs.openIsolated(url)
}

/** A browser writes its cookies to disk as it closes, so a restart that came sooner could miss a leak. */
async function untilExited({ tap, signal }: Recorder): Promise<void> {
  const allExited = (): true | undefined => {
    const kinds = readConversation(tap.frames(0)).events.map(({ kind }) => kind)
    return (
      kinds.filter((kind) => kind === 'exit').length >= kinds.filter((kind) => kind === 'start').length || undefined
    )
  }
  await poll(allExited, { signal, timeoutMs: EXIT_TIMEOUT_MS, everyMs: 100 })
}

function filesIn(home: string): NonNullable<ExerciseFile['home']> {
  const paths = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => join(parentPath, name))
  return paths.sort().flatMap((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false })
    return stats ? [{ path: relative(home, path), bytes: stats.size }] : []
  })
}
