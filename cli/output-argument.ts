import { resolve } from 'node:path'
import { Argument } from 'commander'
import { loadSettings } from '../specs/settings.ts'

export function outputArgument(): Argument {
  return new Argument('[output]', 'The output folder (default: OUTPUT_DIR)')
}

/** A folder that is named needs no settings, so no config file is run for it. */
export async function outputFolder(named: string | undefined): Promise<string> {
  return named === undefined ? (await loadSettings()).outputDir : resolve(named)
}
