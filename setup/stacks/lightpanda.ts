import { LIGHTPANDA_ENV, LIGHTPANDA_WHEEL } from '../process/lightpanda.ts'
import type { StackDefinition } from './stack.ts'

/** An engine of its own, and so not the Chromium of the other arms. */
export const lightpanda: StackDefinition = {
  id: 'lightpanda',
  wheel: LIGHTPANDA_WHEEL,
  launch: ({ bin }) => ({ command: bin, args: ['mcp'], env: LIGHTPANDA_ENV }),
}
