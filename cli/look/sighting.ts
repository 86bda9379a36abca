import { setTimeout as sleep } from 'node:timers/promises'
import { CONTROLS } from '../../fixtures/playbook/node.ts'
import { type PageNode, View } from '../../fixtures/playbook/view.ts'
import { deadlineIn } from '../../setup/base/clock.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import type { Settings } from '../../setup/config/load.ts'
import type { Dialect } from '../../setup/dialects/dialect.ts'
import { verbsOf, withOpenStack } from '../../setup/dialects/open.ts'
import { ToolFailure } from '../../setup/dialects/session.ts'
import { countTokens } from '../../setup/evidence/tokens.ts'
import { withScope } from '../../setup/process/scope.ts'
import type { Probe } from '../../setup/stacks/probe.ts'
import type { Stack } from '../../setup/stacks/stack.ts'
import { withTap } from '../../setup/stacks/tapped.ts'
import { type Call, readConversation } from '../../setup/witnesses/tap/conversation.ts'
import { agentsThatCut, textOf } from './cuts.ts'
import { lettersOf } from './letters.ts'
import type { Reference } from './reference.ts'

/** Before a second look at a page that lacked something, which may only have been late. */
const SECOND_LOOK_MS = 2000

/** A shorter text may be one of a format's own words, such as a role. */
const SHORTEST_IN_RAW = 16

export interface Looker {
  probe: Probe
  stack: Stack
  dialect: Dialect
}

export interface Findings {
  /** Of each call, as an agent is handed it. */
  results: string[]
  tokens: number
  /** Null for a command line, whose output meets a shell's limits and not those of an MCP result. */
  cutBy: string[] | null
  dropped: Record<'texts' | 'controls' | 'links', string[]>
  hidden: string[]
}

export type Sighting = { probe: Probe } & (Findings | { failure: string })

/** Opens the page in a fresh start of the stack, and takes its usual look. */
export async function sight({ probe, stack, dialect }: Looker, page: Reference, settings: Settings): Promise<Sighting> {
  const signal = deadlineIn(settings.probeTimeout)
  try {
    return await withScope((scope) =>
      withTap(stack, scope, (tap) =>
        withOpenStack({ connection: tap.connection, dialect, scope, signal }, async (open) => {
          const verbs = verbsOf(open)
          const calls = (): Call[] => readConversation(tap.frames(0)).calls
          const lookAfter = async (ms: number): Promise<Findings> => {
            await sleep(ms)
            const before = calls().length
            const { nodes } = await verbs.read()
            const own = calls().slice(before)
            const controls = (await verbs.readControls?.())?.nodes ?? []
            return compare(page, own, nodes, controls)
          }
          // A page that never finishes loading may be there all the same.
          const refusal = await verbs.open(page.url).catch((error: unknown) => {
            if (error instanceof ToolFailure) return error
            throw error
          })
          let findings = await lookAfter(page.waitedMs)
          if (findings.dropped.texts.length > 0) findings = await lookAfter(SECOND_LOOK_MS)
          if (refusal instanceof Error && findings.dropped.texts.length >= page.texts.length / 2) throw refusal
          return { probe, ...findings, ...(probe.kind === 'cli' && { cutBy: null }) }
        }),
      ),
    )
  } catch (error) {
    const late = `it did not finish within ${settings.probeTimeout} s (WIREBENCH_PROBE_TIMEOUT)`
    return { probe, failure: signal.aborted ? late : messageOf(error) }
  }
}

/** Text counts as shown if it is in the result at all, so that a gap in our own reading is not put on the stack. */
function compare(page: Reference, calls: Call[], nodes: PageNode[], controls: PageNode[]): Findings {
  const results = calls.map(textOf)
  const raw = results
    .join('\n')
    .replaceAll(/\\+[nrt]/g, ' ')
    .replaceAll('\\', '')
    .replaceAll('&amp;', '&')
  const names = nodes.flatMap(({ name, value = '' }) => [name, value])
  const [rawLetters, letters] = [lettersOf(raw), lettersOf(names.join(''))]
  const words = wordsOf(names.join(' '))
  const usable = lettersOf([nodes, controls].flatMap(namesWithReference).join(''))
  const isShown = (text: string): boolean => [letters, rawLetters].some((all) => all.includes(lettersOf(text)))
  const isHandedOver = (text: string): boolean =>
    lettersOf(text).length >= SHORTEST_IN_RAW ? isShown(text) : words.includes(wordsOf(text))
  const addresses = [raw, ...nodes.flatMap(({ url }) => url ?? [])].join('\n')
  const lacking = (items: string[][], has: (form: string) => boolean): string[] =>
    items.filter((forms) => !forms.some(has)).map(([first = '']) => first)
  return {
    results,
    tokens: results.reduce((sum, text) => sum + countTokens(text).tokens, 0),
    cutBy: agentsThatCut(calls),
    dropped: {
      texts: page.texts.filter((text) => !isShown(text)),
      controls: lacking(page.controls, (name) => usable.includes(lettersOf(name))),
      links: lacking(page.links, (address) => holdsAddress(addresses, address)),
    },
    hidden: page.hidden.filter(isHandedOver),
  }
}

/** A control's name may stand inside it, or in a label that a step would find it by. */
function namesWithReference(nodes: PageNode[]): string[] {
  const view = new View({ nodes })
  return nodes.flatMap((node, index) => {
    if (!node.ref) return []
    const around = CONTROLS.includes(node.role)
      ? [...view.inside(node), ...(node.name ? [] : [nodes[index - 1], nodes[index + 1]])]
      : []
    return [node.name, node.value ?? '', ...around.map((other) => other?.name ?? '')]
  })
}

/** `/orders` is not in `/orders/17`. */
function holdsAddress(text: string, address: string): boolean {
  for (let at = text.indexOf(address); at >= 0; at = text.indexOf(address, at + 1))
    if (!/[\w/?.%&=-]/.test(text.charAt(at + address.length)) && !/[\w/]/.test(text.charAt(at - 1))) return true
  return false
}

function wordsOf(text: string): string {
  return ` ${text
    .split(/[^\p{L}\p{N}]+/u)
    .map(lettersOf)
    .filter(Boolean)
    .join(' ')} `
}
