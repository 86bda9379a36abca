import type { PageNode } from '../../../fixtures/playbook/node.ts'
import type { Verbs } from '../dialect.ts'
import { ToolFailure } from '../session.ts'

/** A call ended at a click that had been held back, so the playbook is already past it. */
export class RefusedClick extends ToolFailure {
  readonly ref: string

  constructor(tool: string, text: string, ref: string) {
    super(tool, text)
    this.ref = ref
  }
}

type Verb = (...args: unknown[]) => Promise<unknown>

interface Entry {
  name: string
  clicked: string | undefined
  answer: Promise<unknown>
}

/**
 * A playbook may have another way on from a refused click, as a model would on reading the error. So it is played again
 * from the answers that it has had, with no call to the stack, and this time the click itself fails.
 */
export async function rewinding<Value>(verbs: Verbs, run: (verbs: Verbs) => Promise<Value>): Promise<Value> {
  const journal: Entry[] = []
  /** No click before this place is still held. */
  let sent = 0
  for (;;) {
    const { promise: rewound, resolve: rewind } = Promise.withResolvers<undefined>()
    let place = 0
    const call = async (name: string, verb: Verb, args: unknown[]): Promise<unknown> => {
      const known = journal[place++]
      if (known && known.name !== name) throw new Error('The playbook took other steps when it was played again')
      if (known) return known.answer
      const answer = verb(...args)
      journal.push({ name, clicked: name === 'click' ? (args[0] as PageNode).ref : undefined, answer })
      try {
        const value = await answer
        if (value !== undefined) sent = place
        return value
      } catch (error) {
        const held = journal.slice(sent, -1)
        const refused = error instanceof RefusedClick && held.find(({ clicked }) => clicked === error.ref)
        if (!refused) {
          sent = place
          throw error
        }
        refused.answer = answer
        sent = journal.length = journal.indexOf(refused) + 1
        rewind(undefined)
        // This playing is left hanging, since a playbook could catch an error and go on.
        return new Promise(() => {})
      }
    }
    const recorded = Object.entries(verbs).map(([name, verb]: [string, unknown]) => [
      name,
      typeof verb === 'function' ? (...args: unknown[]) => call(name, verb as Verb, args) : verb,
    ])
    const ended = await Promise.race([run(Object.fromEntries(recorded) as Verbs).then((value) => ({ value })), rewound])
    if (ended) return ended.value
  }
}
