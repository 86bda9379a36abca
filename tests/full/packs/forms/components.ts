import { stuck } from '../../expected-outcomes.ts'
import { FAILURES as PLAIN } from '../components.ts'

/** It fails there as it does through the server's usual tools. */
const asUnder = (stack, tasks) =>
  Object.fromEntries(tasks.map((task) => [task, { ...PLAIN[stack][task], owner: 'stack' }]))

const NOTHING_TO_DRAG = { ...stuck('It shows the thing to drag, with no reference of its own'), owner: 'stack' }
const NO_FILE = {
  outcome: 'blocked',
  reason: 'unsupported',
  cause: 'A script in the page cannot read a file from the disk',
  owner: 'wirebench',
}

const AGENT_BROWSER = {
  ...asUnder('agent-browser', [
    'bootstrap-toggle-buttons',
    'codemirror-indented-code',
    'fullcalendar-find-event',
    'lexical-draft',
    'mui-rating',
    'radix-context-menu',
  ]),
  'fullcalendar-move-event': NOTHING_TO_DRAG,
  'jquery-ui-droppable': NOTHING_TO_DRAG,
  'sortablejs-handle-to-list': NOTHING_TO_DRAG,
  'sortablejs-reorder': NOTHING_TO_DRAG,
}

export const FAILURES = {
  'playwright-cli': asUnder('playwright', ['dnd-kit-board', 'sortablejs-handle-to-list']),
  'agent-browser-cli': AGENT_BROWSER,
  'playwright-code': {},
  'chrome-devtools-code': {
    'dropzone-two-files': NO_FILE,
    'filepond-replace-file': NO_FILE,
    'monaco-replace': {
      outcome: 'wrong',
      reason: 'side_effect',
      cause: "Our script's synthetic keys write nothing in this editor, so the old text is sent",
      owner: 'wirebench',
    },
  },
  'agent-browser-all': AGENT_BROWSER,
}
