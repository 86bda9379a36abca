/** The words as they are typed into a POSIX shell, with quotes only where they are needed. */
export function shellLine(words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ')
}

/** How often a line for a shell runs this command. A path that merely holds its name does not. */
export function timesRun(command: string, line: string): number {
  return line.split(/[\s;&|()`'"]+/).filter((word) => word === command).length
}
