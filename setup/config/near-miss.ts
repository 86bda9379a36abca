/** The name that was probably meant: one that differs in letter case, in `_` and `-`, or by one slip of the hand. */
export function nearMiss(given: string, names: string[]): string | undefined {
  const typed = bare(given)
  return names.find((name) => bare(name) === typed) ?? names.find((name) => isOneSlipApart(bare(name), typed))
}

function bare(name: string): string {
  return name.toLowerCase().replaceAll(/[_-]/g, '')
}

/** A letter more, less or other, or two that changed places. */
function isOneSlipApart(a: string, b: string): boolean {
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  const restIsSame = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB)
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restIsSame(2, 2)
  return swapped || restIsSame(1, 1) || restIsSame(1, 0) || restIsSame(0, 1)
}
