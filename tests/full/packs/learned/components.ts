import { each, lacksTool, misdoes, notLearned, stuck } from '../../failure-kinds.ts'
import {
  HIDDEN_UPLOAD,
  INDENTS_AGAIN,
  INVALID_PARAMS,
  KEEPS_OLD_TEXT,
  NO_SHADOW_SELECTOR,
  NO_SHORTCUTS,
  NOTHING_MOVES,
  UNMARKED_SHADOW,
} from '../../recurring-causes.ts'

const DRAGS = [
  'dnd-kit-board',
  'fullcalendar-move-event',
  'jquery-ui-droppable',
  'sortablejs-handle-to-list',
  'sortablejs-reorder',
]
const UPLOADS = ['dropzone-two-files', 'filepond-replace-file']
const SHADOWS = ['shoelace-drawer', 'shoelace-fields', 'shoelace-select']
const EDITORS = ['codemirror-indented-code', 'lexical-draft']
const HIDDEN_COPY = notLearned(
  "It does not show the editor's frame, and a hidden copy of the text makes us doubt our reading",
)

export const FAILURES = {
  puppeteer: {
    ...each(DRAGS, lacksTool('drag')),
    ...each(UPLOADS, lacksTool('upload')),
    ...each(
      [
        'ag-grid-edit-cell',
        'ag-grid-far-column',
        'ag-grid-far-row',
        'antd-range-picker',
        'antd-virtual-select',
        'codemirror-find-replace',
        'dnd-kit-sortable',
        'fullcalendar-find-event',
        'monaco-read-far-line',
        'monaco-replace',
        'mui-autocomplete-chips',
        'nouislider-range',
        'quill-replace',
        'radix-context-menu',
        'select2-multiple',
        'shoelace-drawer',
        'shoelace-select',
        'tiptap-append',
        'tom-select-tags',
      ],
      lacksTool('press a key'),
    ),
    ...each(
      ['flatpickr-date', 'flatpickr-time', 'imask-prefilled', 'mui-dialog-form', 'mui-slider', 'shoelace-fields'],
      lacksTool('replace what a field holds'),
    ),
    ...each(EDITORS, KEEPS_OLD_TEXT),
    'tinymce-write': lacksTool('act in a frame'),
    'bootstrap-toggle-buttons': misdoes('Its click on a clipped input reports success, and does not choose it'),
  },
  executeautomation: {
    'dnd-kit-board': stuck('Its drag reports success, and the card stays in its column'),
    'sortablejs-handle-to-list': NOTHING_MOVES,
    'dropzone-two-files': HIDDEN_UPLOAD,
  },
  selenium: {
    ...each(DRAGS, lacksTool('drag')),
    ...each(
      [
        'ag-grid-far-column',
        'codemirror-find-replace',
        'monaco-replace',
        'quill-replace',
        'tinymce-write',
        'tiptap-append',
      ],
      NO_SHORTCUTS,
    ),
    ...each(['lexical-draft', 'mui-dialog-form'], KEEPS_OLD_TEXT),
    'codemirror-indented-code': INDENTS_AGAIN,
    'imask-prefilled': misdoes('Its fill reports success on a masked field, and the form is sent with that empty'),
    ...each(SHADOWS, NO_SHADOW_SELECTOR),
    'ag-grid-edit-cell': notLearned("The cell's input goes stale during its fill, and the selector is ours"),
    'mui-slider': notLearned('We set a slider by a click and keys, and it will not click a clipped input'),
    'radix-context-menu': notLearned('It refuses both keys for a context menu, and we did not learn its right click'),
    'tom-select-groups': notLearned('It calls an option far down the list unclickable, and the selector is ours'),
  },
  vibium: {
    ...each(EDITORS, misdoes('Its fill reports success on an editable area, and leaves the old text')),
    'codemirror-find-replace': notLearned('It calls the editor obscured, and the selector is ours'),
    'shoelace-select': notLearned('It calls an option of the open list obscured, and the selector is ours'),
    'tinymce-write': HIDDEN_COPY,
  },
  lightpanda: {
    ...each(DRAGS, lacksTool('drag')),
    ...each(UPLOADS, lacksTool('upload')),
    'ag-grid-far-column': stuck('After its shortcut, the grid does not draw the last column'),
    'ag-grid-far-row': stuck('Its Page Down moves the grid too little to reach the row'),
    'ag-grid-filter': stuck('The grid draws no filter in it'),
    'codemirror-find-replace': stuck('Its shortcut reports success, and opens no search'),
    'monaco-read-far-line': stuck('The editor draws no lines in it'),
    'radix-select': stuck('Its click reports success, and the list does not open'),
    'tinymce-link-dialog': stuck('The editor never draws its toolbar in it'),
    ...each(
      ['monaco-replace', 'mui-date-field', 'quill-replace', 'tiptap-append'],
      misdoes('Its keys report success, and leave the text as it was'),
    ),
    'fullcalendar-pick-day': misdoes('Its click on a day reports success, and the calendar chooses none'),
    'quill-bullet-list': misdoes('Its click does not move the caret, so the first line gets the bullet'),
    ...each([...SHADOWS, 'shoelace-toggles'], UNMARKED_SHADOW),
    ...each(EDITORS, INVALID_PARAMS),
    'mui-rating': notLearned('Its clicks on the input and on the label set no rating, and the selectors are ours'),
    'radix-context-menu': notLearned(
      'Neither key for a context menu opens one, which we cannot tell from a fault of ours',
    ),
    'radix-submenu': notLearned('The menu stays open after the choice, and we leave out the page that it hides'),
    'tinymce-write': HIDDEN_COPY,
  },
}
