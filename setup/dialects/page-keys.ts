/** The keys that scroll a focused element, for a server that has no tool to scroll. */
export function pageKeys(steps: number): string[] {
  return Array<string>(Math.abs(steps)).fill(steps < 0 ? 'PageUp' : 'PageDown')
}
