import { playbookOf } from '../../fixtures/playbook/steps.ts'
import type { Playbook } from '../../fixtures/playbook/page.ts'
import type { Task } from '../../fixtures/tasks/task.ts'
import { isJson } from '../base/loose-json.ts'
import { UsageError } from '../base/usage-error.ts'
import { expand } from '../base/variables.ts'
import { readSavedLogin } from '../stacks/saved-login.ts'
import type { Settings } from './load.ts'
import type { RequestEntry } from './request-entry.ts'
import { sendCheck, sendReset } from './task-requests.ts'
import { filledReferences, secretReferences } from './task-variables.ts'
import type { PlacedTask } from './tasks-file.ts'

type Hooks = Pick<Task, 'reset' | 'check' | 'precheck' | 'written'> & { playbook?: Playbook }

/** A task's hooks, of which each may be a function or data. `start` is the address of its first page. */
export function hooksOf(placed: PlacedTask, start: string | undefined, settings: Settings): Hooks {
  const { reset, check, steps, playbook } = placed.entry
  const hooks: Hooks = { playbook, written: {} }
  const resolved = <Entry extends RequestEntry>(entry: Entry, field: string): Entry =>
    requestOf(entry, placed.where(field), start, settings)

  if (steps) {
    // What is typed may be a password, as what a prompt holds may. An address mostly holds a host or a port.
    const filled = steps.map((step) =>
      'open' in step
        ? { open: addressOf(step.open, placed.where('steps'), start, settings) }
        : changeTexts(step, (text) => expand(text, secretReferences(text, placed, 'steps', settings))),
    )
    hooks.playbook = playbookOf(filled)
    hooks.written = { playbook: steps }
  }
  if (typeof reset === 'function') hooks.reset = reset
  else if (reset) {
    const request = resolved(typeof reset === 'string' ? { url: reset } : reset, 'reset')
    hooks.reset = () => sendReset(request, readSavedLogin(settings))
    hooks.written = { ...hooks.written, reset }
  }
  if (typeof check !== 'object') return { ...hooks, check }

  const request = resolved(check, 'check')
  const verdict = (): Promise<true | string> => sendCheck(request, readSavedLogin(settings))
  return {
    ...hooks,
    written: { ...hooks.written, check },
    check: verdict,
    // Otherwise the second stack would pass on the work of the first.
    async precheck() {
      const before = await verdict()
      if (check.unchanged && before !== true) throw new Error(`its check fails before anything is done: ${before}`)
      if (!check.unchanged && before === true) {
        throw new Error(
          'its check passes before anything is done. Give the task a reset that undoes it or, if it must hold throughout, give the check "unchanged: true"',
        )
      }
    },
  }
}

function requestOf<Entry extends RequestEntry>(
  entry: Entry,
  where: string,
  start: string | undefined,
  settings: Settings,
): Entry {
  const filled = changeTexts(entry, (text) => {
    const references = filledReferences(text, settings, where)
    settings.secrets.addNamed(Object.fromEntries(references.map(({ name, value }) => [name, value])))
    return expand(text, references)
  })
  settings.secrets.addNamed(filled.headers ?? {})
  return { ...filled, url: addressOf(entry.url, where, start, settings) }
}

function addressOf(written: string, where: string, start: string | undefined, settings: Settings): string {
  const url = URL.parse(expand(written, filledReferences(written, settings, where)), start)
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError(
      `${where}: has the address "${written}": expected one that starts with http:// or https://${start ? ', or a path' : ''}.`,
    )
  }
  settings.secrets.addFromUrl(url.href)
  return url.href
}

function changeTexts<Data>(data: Data, change: (text: string) => string): Data {
  const changed = (value: unknown): unknown => {
    if (typeof value === 'string') return change(value)
    if (Array.isArray(value)) return value.map(changed)
    return isJson(value) ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, changed(part)])) : value
  }
  return changed(data) as Data
}
