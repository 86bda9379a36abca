export const stuck = (cause) => ({ outcome: 'gave_up', reason: 'playbook_stuck', cause })
export const lacksTool = (verb) => ({ outcome: 'blocked', reason: 'unsupported', cause: `No default tool to ${verb}` })

/** Each stack of `--stacks all` that needs no account, and the tasks that its playbook fails. Every other task is correct. */
export const FAILURES = {
  playwright: {
    'shadow-closed-button': stuck('Its snapshot does not show what is in a closed shadow root'),
  },
  'chrome-devtools': {
    'drag-pointer': stuck('Its drag reports success, and the item ends second and not first'),
  },
  'agent-browser': {
    'form-input-types': {
      outcome: 'wrong',
      reason: 'side_effect',
      cause: 'Its fill reports success on a range input, and puts the text in the field before it',
    },
    'iframe-cross-origin': stuck('Its click calls a button in the frame "outside the viewport"'),
    'drag-html5': lacksTool('drag'),
    'drag-pointer': lacksTool('drag'),
    'upload-hidden-input': lacksTool('upload'),
    'form-job-application': lacksTool('upload'),
    'dialog-timer-confirm': lacksTool('answer a dialog'),
  },
}

export const STACKS = Object.keys(FAILURES)

export const theirs = (failure) => ({ ...failure, owner: 'stack' })
export const ours = (cause) => ({ outcome: 'harness_error', reason: 'not_learned', cause, owner: 'wirebench' })
const hangs = (cause) => ({ outcome: 'timeout', reason: 'deadline', cause })
export const each = (tasks, failure) => Object.fromEntries(tasks.map((task) => [task, failure]))
const CLOSED_ROOT = 'No selector or script reaches into a closed shadow root'
const DRAGS = ['drag-html5', 'drag-pointer']
const UPLOADS = ['form-job-application', 'upload-hidden-input']
const FRAMES = ['form-embedded', 'iframe-cross-origin']
const SHADOWS = ['form-nested-components', 'form-web-components', 'shadow-closed-button', 'shadow-nested-form']

/** The same for the built-in stacks whose dialect is learned. There a failure may be wirebench's own, so each has its owner. */
export const LEARNED_FAILURES = {
  puppeteer: {
    ...each(DRAGS, theirs(lacksTool('drag'))),
    ...each(UPLOADS, theirs(lacksTool('upload'))),
    ...each(
      ['form-edit-profile', 'form-input-types', 'form-react-order'],
      theirs(lacksTool('replace what a field holds')),
    ),
    'form-embedded': theirs(lacksTool('act in a frame')),
    'dialog-timer-confirm': theirs(lacksTool('answer a dialog')),
    'tab-needs-opener': theirs(lacksTool('switch tabs')),
    'virtual-list': theirs(lacksTool('scroll or press a key')),
    'dialog-alert-on-load': theirs(hangs('It leaves the alert open, and so never answers the next call')),
    'iframe-cross-origin': theirs(stuck('No tool or script shows a frame of another origin')),
    'shadow-closed-button': theirs(stuck(CLOSED_ROOT)),
  },
  executeautomation: {
    'dialog-timer-confirm': theirs(lacksTool('answer a dialog')),
    'iframe-cross-origin': theirs(stuck('No tool or script shows a frame of another origin')),
    'shadow-closed-button': theirs(stuck(CLOSED_ROOT)),
    'upload-hidden-input': theirs(stuck('Its upload waits in vain for a hidden input to be visible')),
    'canvas-figure': ours('It keeps a screenshot as a resource, which no dialect reads'),
  },
  selenium: {
    ...each(DRAGS, theirs(lacksTool('drag'))),
    'form-stalled-image': theirs(hangs('It waits for the page to load, which never happens')),
    ...each(SHADOWS, ours('We found no selector that it follows into a shadow root')),
  },
  vibium: {
    ...each(FRAMES, theirs(stuck('It lists frames, and has no tool to read one or act in it'))),
    'shadow-closed-button': theirs(stuck(CLOSED_ROOT)),
    'form-editable-area': theirs({
      outcome: 'wrong',
      reason: 'side_effect',
      cause: 'Its fill reports success on an editable area, and the form is sent with that empty',
    }),
    'tab-needs-opener': ours('Its wait for text times out in the new tab, and we do not then look at the page'),
  },
  lightpanda: {
    ...each(DRAGS, theirs(lacksTool('drag'))),
    ...each(UPLOADS, theirs(lacksTool('upload'))),
    'dialog-timer-confirm': theirs(lacksTool('answer a dialog')),
    ...each(FRAMES, theirs(stuck('By default it loads no frame'))),
    'canvas-figure': theirs(stuck('Its screenshot draws only text')),
    'editor-own-model': theirs({
      outcome: 'wrong',
      reason: 'side_effect',
      cause: 'Its keys send no input event to an editable area, so the note is saved empty',
    }),
    ...each(SHADOWS, ours('Its HTML does not mark a shadow root, and the selector that we make from it finds nothing')),
    'form-editable-area': ours(
      'Its fill answers "InvalidParams" on an editable area, which may mean a bad call of ours',
    ),
    'download-behind-login': ours('A download leaves it on an empty page, and we do not go back'),
  },
}
