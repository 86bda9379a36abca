import { asIn, misdoes, ours, stuck } from '../../failure-kinds.ts'
import { NO_FILE, NO_SYNTHETIC_TEXT, NOTHING_TO_DRAG } from '../../recurring-causes.ts'
import { FAILURES as PLAIN } from '../components.ts'

const AGENT_BROWSER = {
  ...asIn(PLAIN['agent-browser'], [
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
  'playwright-cli': asIn(PLAIN.playwright, ['dnd-kit-board', 'sortablejs-handle-to-list']),
  'agent-browser-cli': AGENT_BROWSER,
  'playwright-code': { 'sortablejs-reorder': ours(stuck('Our drag in ten moves leaves the item one place short')) },
  'chrome-devtools-code': {
    'dropzone-two-files': NO_FILE,
    'filepond-replace-file': NO_FILE,
    'monaco-replace': ours(misdoes(NO_SYNTHETIC_TEXT)),
  },
  'agent-browser-all': AGENT_BROWSER,
}
