import type { PageNode, Snapshot } from '../../../fixtures/playbook/view.ts'

/** How many lines ahead a control's name is looked for, which keeps the work in step with the page's size. */
const REACH = 200

/**
 * One page from two tools, of which one shows its text and the other its controls. A control takes the place of the
 * line that names it, and one that no line names stays beside the control before it.
 */
export function mergeViews(textView: Snapshot, controlsView: Snapshot): Snapshot {
  const lines = textView.nodes
  const nodes: PageNode[] = []
  let next = 0
  for (const [control, ...options] of withOptions(controlsView.nodes)) {
    const at = control.name ? lines.slice(next, next + REACH).findIndex(({ name }) => name === control.name) : -1
    const line = at < 0 ? undefined : lines[next + at]
    if (line) nodes.push(...lines.slice(next, next + at))
    next += at + 1
    const depth = line?.depth ?? 0
    nodes.push({ ...control, url: control.url ?? line?.url, depth })
    for (const option of options) nodes.push({ ...option, depth: depth + 1 })
  }
  return { url: textView.url ?? controlsView.url, nodes: [...nodes, ...lines.slice(next)] }
}

function withOptions(nodes: PageNode[]): [control: PageNode, ...options: PageNode[]][] {
  const groups: [PageNode, ...PageNode[]][] = []
  for (const node of nodes) {
    const last = groups.at(-1)
    if (node.role === 'option' && last && last[0].depth < node.depth) last.push(node)
    else if (node.role !== 'text' && node.role !== 'document' && (node.ref ?? node.name)) groups.push([node])
  }
  return groups
}
