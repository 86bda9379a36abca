import { lacksTool, stuck } from '../failure-kinds.ts'
import { CANNOT_DRAG, INDENTS_AGAIN, KEEPS_OLD_TEXT, NO_REFERENCE, NOTHING_MOVES } from '../recurring-causes.ts'

const DROPS_WHERE_IT_BEGAN = stuck('Its drag reports success, and the card is dropped in the column where it began')
const CLIPPED_INPUT = stuck('It shows the clipped input of a styled control, and times out on it')
const COVERED_INPUT = stuck('It refuses an input that lies under its own label, and the label has no reference')

export const FAILURES = {
  playwright: {
    'dnd-kit-board': DROPS_WHERE_IT_BEGAN,
    'sortablejs-handle-to-list': NOTHING_MOVES,
  },
  'chrome-devtools': {
    'bootstrap-toggle-buttons': CLIPPED_INPUT,
    'codemirror-indented-code': INDENTS_AGAIN,
    'dnd-kit-board': DROPS_WHERE_IT_BEGAN,
    'lexical-draft': KEEPS_OLD_TEXT,
    'monaco-read-far-line': stuck("Its snapshot does not show the editor's lines"),
    'mui-dialog-form': KEEPS_OLD_TEXT,
    'mui-rating': CLIPPED_INPUT,
    'mui-slider': CLIPPED_INPUT,
    'shoelace-fields': KEEPS_OLD_TEXT,
  },
  'agent-browser': {
    'bootstrap-toggle-buttons': COVERED_INPUT,
    'codemirror-indented-code': KEEPS_OLD_TEXT,
    'dnd-kit-board': lacksTool('drag'),
    'dropzone-two-files': lacksTool('upload'),
    'filepond-replace-file': lacksTool('upload'),
    'fullcalendar-find-event': NO_REFERENCE,
    'fullcalendar-move-event': CANNOT_DRAG,
    'jquery-ui-droppable': CANNOT_DRAG,
    'lexical-draft': KEEPS_OLD_TEXT,
    'mui-rating': COVERED_INPUT,
    'radix-context-menu': stuck('Its click has no right button, and neither of the keys for a context menu opens one'),
    'sortablejs-handle-to-list': CANNOT_DRAG,
    'sortablejs-reorder': CANNOT_DRAG,
  },
}
