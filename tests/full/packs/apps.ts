import { lacksTool, stuck } from '../expected-outcomes.ts'

export const FAILURES = {
  playwright: {},
  'chrome-devtools': {},
  'agent-browser': {
    'node-red-drag-node': stuck('No default tool to drag, and no reference for the thing to drag'),
    'node-red-import-flow': lacksTool('upload'),
    'swagger-upload-body': lacksTool('upload'),
    'tiddlywiki-delete-duplicate': lacksTool('answer a dialog'),
    'tiddlywiki-drag-agenda': lacksTool('drag'),
    'tiddlywiki-import-some': lacksTool('upload'),
  },
}
