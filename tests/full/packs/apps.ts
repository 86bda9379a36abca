import { lacksTool, ours, stuck } from '../failure-kinds.ts'
import { CANNOT_DRAG } from '../shared-causes.ts'

export const FAILURES = {
  playwright: {},
  'chrome-devtools': {
    'tiddlywiki-delete-duplicate': ours(
      stuck('On the headless shell that we chose, the dialog is gone before its answer. On full Chromium it passes'),
    ),
  },
  'agent-browser': {
    'node-red-drag-node': CANNOT_DRAG,
    'node-red-import-flow': lacksTool('upload'),
    'swagger-upload-body': lacksTool('upload'),
    'tiddlywiki-delete-duplicate': lacksTool('answer a dialog'),
    'tiddlywiki-drag-agenda': lacksTool('drag'),
    'tiddlywiki-import-some': lacksTool('upload'),
  },
}
