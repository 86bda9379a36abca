const said = new Set<string>()

/** Tells the user of input that is passed over. Once, although a command may read the same file several times. */
export function warn(message: string): void {
  if (!said.has(message)) console.error(message)
  said.add(message)
}
