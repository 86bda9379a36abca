import type { Snapshot } from '../../../fixtures/playbook/view.ts'

/** How a server's tools are told which element is meant. */
export type Address = 'ref' | 'index' | 'css' | 'xpath' | 'text'

/** Reads one format of page, whichever server wrote it. */
export interface Reader {
  /** The ways in which it may be able to address an element. A node that it cannot address has no `ref`. */
  addresses: Address[]
  /** Nothing if the text is no page in this format. */
  read(text: string, address: Address): Snapshot | undefined
  /** Loads what `read` would otherwise load on its first call, for a caller whose clock has yet to start. */
  prepare?(): void
}
