/** The same items, starting `turn` places further on, so that no arm always goes first. */
export function rotate<Item>(items: Item[], turn: number): Item[] {
  const first = turn % items.length
  return [...items.slice(first), ...items.slice(0, first)]
}
