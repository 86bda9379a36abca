import { each, leavesUndone, ours, stuck } from '../../failure-kinds.ts'
import { NO_FILE, NO_SYNTHETIC_TEXT, NOTHING_TO_DRAG } from '../../recurring-causes.ts'

const AGENT_BROWSER = { 'node-red-drag-node': NOTHING_TO_DRAG }

export const FAILURES = {
  'playwright-cli': {},
  'agent-browser-cli': AGENT_BROWSER,
  'playwright-code': {},
  'chrome-devtools-code': {
    ...each(['node-red-import-flow', 'swagger-upload-body', 'tiddlywiki-import-some'], NO_FILE),
    'node-red-template-text': ours(leavesUndone(NO_SYNTHETIC_TEXT)),
    'tiddlywiki-drag-agenda': ours(
      leavesUndone("Our script's drag does not know that a link can be dragged, and nothing moves"),
    ),
    'tiddlywiki-tick-chores': ours(
      stuck('Our script finds each box by its place, in a list that shrinks at each tick'),
    ),
  },
  'agent-browser-all': AGENT_BROWSER,
}
