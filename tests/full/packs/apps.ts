import { lacksTool } from '../failure-kinds.ts'
import { CANNOT_DRAG } from '../recurring-causes.ts'

export const FAILURES = {
  playwright: {},
  'chrome-devtools': {},
  'agent-browser': {
    'node-red-drag-node': CANNOT_DRAG,
    'node-red-import-flow': lacksTool('upload'),
    'swagger-upload-body': lacksTool('upload'),
    'tiddlywiki-delete-duplicate': lacksTool('answer a dialog'),
    'tiddlywiki-drag-agenda': lacksTool('drag'),
    'tiddlywiki-import-some': lacksTool('upload'),
  },
}
