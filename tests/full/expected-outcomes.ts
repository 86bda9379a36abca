import { each, hangs, lacksTool, misdoes, notLearned, stuck } from './failure-kinds.ts'
import { HIDDEN_UPLOAD, INVALID_PARAMS, NO_SHADOW_SELECTOR, UNMARKED_SHADOW } from './recurring-causes.ts'

/** Each stack of `--stacks all` that needs no account, and the tasks that its playbook fails. Every other task is correct. */
export const FAILURES = {
  playwright: {
    'shadow-closed-button': stuck('Its snapshot does not show what is in a closed shadow root'),
  },
  'chrome-devtools': {
    'drag-pointer': stuck('Its drag reports success, and the item ends second and not first'),
  },
  'agent-browser': {
    'form-input-types': misdoes('Its fill reports success on a range input, and puts the text in the field before it'),
    'iframe-cross-origin': stuck('Its click calls a button in the frame "outside the viewport"'),
    'drag-html5': lacksTool('drag'),
    'drag-pointer': lacksTool('drag'),
    'upload-hidden-input': lacksTool('upload'),
    'form-job-application': lacksTool('upload'),
    'dialog-timer-confirm': lacksTool('answer a dialog'),
  },
}

export const STACKS = Object.keys(FAILURES)

const CLOSED_ROOT = 'No selector or script reaches into a closed shadow root'
const DRAGS = ['drag-html5', 'drag-pointer']
const UPLOADS = ['form-job-application', 'upload-hidden-input']
const FRAMES = ['form-embedded', 'iframe-cross-origin']
const SHADOWS = ['form-nested-components', 'form-web-components', 'shadow-closed-button', 'shadow-nested-form']

/** The same for the built-in stacks whose dialect is learned. */
export const LEARNED_FAILURES = {
  puppeteer: {
    ...each(DRAGS, lacksTool('drag')),
    ...each(UPLOADS, lacksTool('upload')),
    ...each(['form-edit-profile', 'form-input-types', 'form-react-order'], lacksTool('replace what a field holds')),
    'form-embedded': lacksTool('act in a frame'),
    'dialog-timer-confirm': lacksTool('answer a dialog'),
    'tab-needs-opener': lacksTool('switch tabs'),
    'virtual-list': lacksTool('scroll or press a key'),
    'dialog-alert-on-load': hangs('It leaves the alert open, and so never answers the next call'),
    'iframe-cross-origin': stuck('No tool or script shows a frame of another origin'),
    'shadow-closed-button': stuck(CLOSED_ROOT),
  },
  executeautomation: {
    'dialog-timer-confirm': lacksTool('answer a dialog'),
    'iframe-cross-origin': stuck('No tool or script shows a frame of another origin'),
    'shadow-closed-button': stuck(CLOSED_ROOT),
    'upload-hidden-input': HIDDEN_UPLOAD,
    'canvas-figure': notLearned('It keeps a screenshot as a resource, which no dialect reads'),
  },
  selenium: {
    ...each(DRAGS, lacksTool('drag')),
    'form-stalled-image': hangs('It waits for the page to load, which never happens'),
    ...each(SHADOWS, NO_SHADOW_SELECTOR),
  },
  vibium: {
    ...each(FRAMES, stuck('It lists frames, and has no tool to read one or act in it')),
    'shadow-closed-button': stuck(CLOSED_ROOT),
    'form-editable-area': misdoes('Its fill reports success on an editable area, and the form is sent with that empty'),
    'tab-needs-opener': notLearned('Its wait for text times out in the new tab, and we do not then look at the page'),
  },
  lightpanda: {
    ...each(DRAGS, lacksTool('drag')),
    ...each(UPLOADS, lacksTool('upload')),
    'dialog-timer-confirm': lacksTool('answer a dialog'),
    ...each(FRAMES, stuck('By default it loads no frame')),
    'canvas-figure': stuck('Its screenshot draws only text'),
    'editor-own-model': misdoes('Its keys send no input event to an editable area, so the note is saved empty'),
    ...each(SHADOWS, UNMARKED_SHADOW),
    'form-editable-area': INVALID_PARAMS,
    'download-behind-login': notLearned('A download leaves it on an empty page, and we do not go back'),
  },
}
