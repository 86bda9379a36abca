import { FIELDS } from '../../../fixtures/playbook/node.ts'
import type { PageNode, Snapshot } from '../../../fixtures/playbook/view.ts'
import { gist } from '../../../fixtures/playbook/wording.ts'

/** How far ahead a control's name is looked for, which keeps the work in step with the page's size. */
const REACH = { lines: 200, sharedLines: 8, characters: 20_000 }

type Control = [control: PageNode, ...options: PageNode[]]

/**
 * One page from two tools, of which one shows its text and the other its controls. A control takes the place of the
 * words that name it, and one that no words name stays beside the control before it.
 */
export function mergeViews(textView: Snapshot, controlsView: Snapshot): Snapshot {
  // Last first, so that taking the next line is cheap.
  const ahead = textView.nodes.toReversed()
  const nodes: PageNode[] = []
  let unplaced: Control[] = []
  const pass = (lines: PageNode[]): void => {
    for (const node of labelled(unplaced, lines)) nodes.push(node)
    unplaced = []
  }
  for (const entry of withOptions(controlsView.nodes)) {
    const taken = takeUpTo(entry[0].name, ahead)
    const line = taken?.pop()
    if (!taken || !line) {
      unplaced.push(entry)
      continue
    }
    pass(taken)
    for (const node of placed(entry, line)) nodes.push(node)
    // The text may list a select's options.
    const options = new Set(entry.slice(1).map(({ name }) => name))
    while (options.delete(ahead.at(-1)?.name ?? '')) ahead.pop()
  }
  pass(ahead.reverse())
  return { url: textView.url ?? controlsView.url, nodes }
}

/** Takes the lines up to and with the name, which is split off if it shares its line. Nothing if it is not near. */
function takeUpTo(name: string, ahead: PageNode[]): PageNode[] | undefined {
  if (!name) return undefined
  const wanted = gist(name)
  const near = ahead.slice(-REACH.lines).reverse()
  for (const [index, line] of near.entries()) {
    const isWhole = line.name.length < 2 * name.length + 16 && gist(line.name) === wanted
    if (isWhole) return ahead.splice(-index - 1).reverse()
  }
  for (const [index, line] of near.slice(0, REACH.sharedLines).entries()) {
    const at = wordsIn(line.name.slice(0, REACH.characters), name)
    if (at < 0 || line.role !== 'text') continue
    const [before, after] = [line.name.slice(0, at).trim(), line.name.slice(at + name.length).trim()]
    const lines = ahead
      .splice(-index - 1)
      .reverse()
      .slice(0, -1)
    if (after) ahead.push({ ...line, name: after })
    return [...lines, ...(before ? [{ ...line, name: before }] : []), { ...line, name }]
  }
  return undefined
}

function wordsIn(text: string, words: string): number {
  return ` ${text} `.indexOf(` ${words} `)
}

/** Fields with no name take the lines that they stand among, if those are just as many. Radio buttons have a legend too. */
function labelled(controls: Control[], lines: PageNode[]): PageNode[] {
  const extra = lines.length - controls.length
  const areAll = (roles: string[]): boolean => controls.every(([{ role }]) => roles.includes(role))
  const fits = controls.length > 0 && (extra === 0 ? areAll(FIELDS) : extra === 1 && areAll(['radio']))
  if (!fits) return [...controls.flatMap((entry) => placed(entry)), ...lines]
  return [...lines.slice(0, extra), ...controls.flatMap((entry, index) => placed(entry, lines[extra + index]))]
}

function placed([control, ...options]: Control, line?: PageNode): PageNode[] {
  const depth = line?.depth ?? 0
  const node = { ...control, name: line?.name ?? control.name, url: control.url ?? line?.url, depth }
  return [node, ...options.map((option) => ({ ...option, depth: depth + 1 }))]
}

function withOptions(nodes: PageNode[]): Control[] {
  const controls: Control[] = []
  for (const node of nodes) {
    const last = controls.at(-1)
    if (node.role === 'option' && last && ['combobox', 'listbox'].includes(last[0].role)) last.push(node)
    else if (node.role !== 'text' && node.role !== 'document' && (node.ref ?? node.name)) controls.push([node])
  }
  return controls
}
