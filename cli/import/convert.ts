import { type Step as Recorded, StepType } from '@puppeteer/replay'
import type { Step } from '../../fixtures/playbook/steps.ts'
import { describedBy, labelOf } from './selectors.ts'

type Written = Step | { todo: string }

const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta)$/
const EDITING_KEY = /^(.|Backspace|Delete|Home|End|Arrow(Left|Right)|CapsLock|Dead|Process|Unidentified)$/u
/** Every stack has the same window and network, and scrolls to what it acts on. */
const IDLE = [StepType.SetViewport, StepType.EmulateNetworkConditions, StepType.Scroll, StepType.Close]

interface Placed {
  step: Recorded
  number: number
  /** The modifiers that were held. */
  held: string[]
}

/** A recording's first page, its steps by the names that a stack shows, and the variables that stand for its passwords. */
export function convert(recorded: Recorded[]): { url: string | undefined; steps: Written[]; variables: string[] } {
  const steps: Written[] = []
  const passwords = new Map<string, string>()
  const tabs: string[] = []
  let url: string | undefined
  for (const { step, number, held } of withoutEditing(actionsOf(recorded))) {
    const todo = (what: string): Written => ({ todo: `step ${number} of the recording, ${what}` })
    if (!url) {
      // A recording may start on the browser's own page for a new tab.
      if (step.type === StepType.Navigate && /^https?:/.test(step.url)) url = step.url
      tabs[0] = tabOf(step)
      continue
    }
    if (tabOf(step) !== tabs.at(-1)) {
      steps.push(tabs.includes(tabOf(step)) ? todo('which goes back to an earlier tab') : { tab: 'new' })
      tabs.push(tabOf(step))
    }
    if (step.type === StepType.Change && /passw|pwd/i.test(JSON.stringify(step.selectors)) && step.value) {
      const name = passwords.get(step.value) ?? `PASSWORD${passwords.size > 0 ? `_${passwords.size + 1}` : ''}`
      passwords.set(step.value, name)
      step.value = `\${${name}}`
    }
    const written = stepOf(step, held, new URL(url).origin)
    steps.push(typeof written === 'string' ? todo(written) : written)
  }
  return { url, steps, variables: [...passwords.values()] }
}

/** A step, or why there can be none. */
function stepOf(step: Recorded, held: string[], origin: string): Step | string {
  if (step.type === StepType.Navigate)
    return { open: step.url.startsWith(`${origin}/`) ? step.url.slice(origin.length) : step.url }
  if (step.type === StepType.KeyDown) return { press: [...held, step.key === ' ' ? 'Space' : step.key].join('+') }
  if (!('selectors' in step) || !step.selectors) return `a ${step.type}, which no stack can be asked for`

  const [element] = step.selectors.flat()
  const [target, label] = [describedBy(step.selectors), labelOf(step.selectors)]
  if (step.type === StepType.Change)
    return label
      ? { fill: { [label]: step.value } }
      : `which types ${JSON.stringify(step.value)} into ${element}, a field with no label of its own`
  const end = step.assertedEvents?.[0]?.url
  if (!target) return `a ${step.type} on ${element}, which has no name of its own${end ? ` and led to ${end}` : ''}`
  if (step.type === StepType.Hover) return { hover: target }
  if (step.type === StepType.Click)
    return (step.button ?? 'primary') === 'primary' ? { click: target } : `a click with another button on ${element}`
  if (step.type !== StepType.WaitForElement) return `a ${step.type} on ${element}, which no stack can be asked for`
  const { visible = true, count = 1, operator, properties, attributes } = step
  const text = typeof target === 'object' ? (target.name ?? target.contains) : target
  const isPlain = visible && count === 1 && operator !== '<=' && !properties && !attributes
  return isPlain && text ? { wait: text } : `which waits for more of ${element} than its text`
}

function actionsOf(recorded: Recorded[]): Placed[] {
  const held = new Set<string>()
  return recorded.flatMap((step, index) => {
    if (step.type === StepType.KeyUp) held.delete(step.key)
    // A key that is let go in another window, or on the next page, is never recorded as up.
    else if (step.type !== StepType.KeyDown) held.clear()
    else if (MODIFIER.test(step.key)) held.add(step.key)
    const isIdle = step.type === StepType.KeyUp || (step.type === StepType.KeyDown && MODIFIER.test(step.key))
    return isIdle || IDLE.includes(step.type) ? [] : [{ step: { ...step }, number: index + 1, held: [...held] }]
  })
}

/** The Recorder notes the click into a field, each correction and the Tab out of it. One `fill` stands for them all. */
function withoutEditing(actions: Placed[]): Placed[] {
  const kept: Placed[] = []
  const isKey = (placed: Placed | undefined, key: RegExp): boolean =>
    placed?.step.type === StepType.KeyDown && key.test(placed.step.key)
  for (const placed of actions) {
    const { step } = placed
    const last = (): Placed | undefined => kept.at(-1)
    const isOnSameField = (): boolean => {
      const earlier = last()?.step
      const isEntering = [StepType.Click, StepType.DoubleClick, StepType.Change].some((type) => type === earlier?.type)
      return isEntering && selectorsOf(earlier).intersection(selectorsOf(step)).size > 0
    }
    if (step.type === StepType.Change)
      while (isKey(last(), EDITING_KEY) || isKey(last(), /^Tab$/) || isOnSameField()) kept.pop()
    if (step.type === StepType.Click) while (isKey(last(), /^Tab$/)) kept.pop()
    if (!(isKey(placed, EDITING_KEY) && placed.held.length === 0 && last()?.step.type === StepType.Change))
      kept.push(placed)
  }
  return kept
}

/** A field's text is its value, so that selector does not tell one field from another. */
function selectorsOf(step: Recorded | undefined): Set<string> {
  const chains = step && 'selectors' in step ? (step.selectors ?? []) : []
  return new Set(chains.map(String).filter((chain) => !chain.startsWith('text/')))
}

function tabOf(step: Recorded): string {
  return ('target' in step && step.target) || 'main'
}
