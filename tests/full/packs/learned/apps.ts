import { each, lacksTool, notLearned, ours, stuck } from '../../failure-kinds.ts'
import { HIDDEN_UPLOAD, NO_SHORTCUTS } from '../../recurring-causes.ts'

const DRAGS = ['node-red-drag-node', 'tiddlywiki-drag-agenda']
const UPLOADS = ['node-red-import-flow', 'swagger-upload-body', 'tiddlywiki-import-some']

export const FAILURES = {
  puppeteer: {
    ...each(DRAGS, lacksTool('drag')),
    ...each(UPLOADS, lacksTool('upload')),
    ...each(
      [
        'node-red-bypass-node',
        'node-red-inject-interval',
        'node-red-run-flow',
        'node-red-switch-rule',
        'node-red-template-text',
        'node-red-typed-value',
      ],
      lacksTool('press a key'),
    ),
    ...each(
      [
        'node-red-flow-variable',
        'swagger-add-product',
        'swagger-authorize',
        'swagger-delete-orders',
        'swagger-form-list',
        'swagger-replace-customer',
        'swagger-staging-server',
        'tiddlywiki-clone-template',
        'tiddlywiki-control-panel',
        'tiddlywiki-delete-duplicate',
        'tiddlywiki-edit-fields',
        'tiddlywiki-new-note',
        'tiddlywiki-rename-tag',
      ],
      lacksTool('replace what a field holds'),
    ),
    'maildev-attachment': lacksTool('switch tabs'),
    'tiddlywiki-append-line': lacksTool('act in a frame'),
  },
  executeautomation: {
    'node-red-import-flow': HIDDEN_UPLOAD,
    'tiddlywiki-delete-duplicate': lacksTool('answer a dialog'),
  },
  selenium: {
    ...each(DRAGS, lacksTool('drag')),
    ...each(['node-red-bypass-node', 'node-red-template-text', 'tiddlywiki-append-line'], NO_SHORTCUTS),
  },
  vibium: {
    ...each(
      ['tiddlywiki-append-line', 'tiddlywiki-new-note'],
      notLearned("It does not show the editor's frame, and we cannot rule out a fault in our reading"),
    ),
  },
  lightpanda: {
    ...each(DRAGS, lacksTool('drag')),
    ...each(UPLOADS, lacksTool('upload')),
    'node-red-template-text': ours(
      stuck('Node-RED gives it a plain text area, and our playbook knows only the code editor'),
    ),
    'node-red-bypass-node': notLearned(
      'Its shortcut reports success and removes nothing, which we cannot tell from a fault of ours',
    ),
    'tiddlywiki-delete-duplicate': lacksTool('answer a dialog'),
    'tiddlywiki-new-note': stuck('The editor is drawn only as far as its frame, which stays empty'),
    ...each(
      ['tiddlywiki-append-line', 'tiddlywiki-edit-fields'],
      notLearned(
        'The editor is drawn only as far as its frame, and we cannot rule out a wrong click of ours before that',
      ),
    ),
  },
}
