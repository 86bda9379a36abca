import type { PageNode, Query, View } from '../../fixtures/playbook/view.ts'

/** A stretch with no controls looks the same at every step, so one look that has not changed is not yet the end. */
const MOST_ALIKE = 2
const MOST_SCREENS = 12

/** Scrolls down and then up until the stack gives a reference for what is described. Nothing if it never does. */
export async function scrollTo(
  query: Query,
  first: View,
  scroll: (screens: number) => Promise<View>,
): Promise<PageNode | undefined> {
  const handleIn = (view: View): PageNode | undefined =>
    [view.seek(query), ...view.all(query)].find((node) => node?.ref)
  let view = first
  for (const way of [1, -1]) {
    for (let step = 0, alike = 0; step < MOST_SCREENS && alike < MOST_ALIKE && !handleIn(view); step++) {
      const before = JSON.stringify(view.nodes)
      view = await scroll(way)
      alike = JSON.stringify(view.nodes) === before && view.nodes.some(({ ref }) => ref) ? alike + 1 : 0
    }
  }
  return handleIn(view)
}
