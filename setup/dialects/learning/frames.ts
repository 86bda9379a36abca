import type { PageNode, Snapshot } from '../../../fixtures/playbook/view.ts'
import { READERS } from '../readers/table.ts'

/** Between a frame's address and that of an element in it. No selector or reference holds one. */
const INTO = '\n'

/** The page, with what each frame holds below that frame, where the server's look left it empty. */
export async function withFrames(
  { url, nodes }: Snapshot,
  lookInto: (frame: PageNode) => Promise<Snapshot | undefined>,
): Promise<Snapshot> {
  const all: PageNode[] = []
  for (const [index, node] of nodes.entries()) {
    all.push(node)
    if (node.role !== 'iframe' || !node.ref || (nodes[index + 1]?.depth ?? 0) > node.depth) continue
    for (const inner of (await lookInto(node))?.nodes ?? writtenIn(node))
      all.push({ ...inner, depth: node.depth + 1 + inner.depth, ref: inner.ref && node.ref + INTO + inner.ref })
  }
  return { url, nodes: all }
}

/** Markup may hold a frame's first page, which can be read though not acted in. */
function writtenIn({ value = '' }: PageNode): PageNode[] {
  return READERS.html.read(value, 'css')?.nodes.map((node) => ({ ...node, ref: undefined })) ?? []
}

export function placeOf({ ref = '' }: PageNode): { frame?: string; ref: string } {
  const at = ref.indexOf(INTO)
  return at < 0 ? { ref } : { frame: ref.slice(0, at), ref: ref.slice(at + INTO.length) }
}
