import { FAILURES, stuck } from './expected-outcomes.ts'

/** It fails there as it does through the server's usual tools. */
const asUnder = (stack, tasks) =>
  Object.fromEntries(tasks.map((task) => [task, { ...FAILURES[stack][task], owner: 'stack' }]))
/** The server has a tool for it, and the code arm that we made leaves that tool out. */
const cutAway = (cause, failure = { outcome: 'blocked', reason: 'unsupported' }) => ({
  ...failure,
  cause,
  owner: 'wirebench',
})

const PLAYWRIGHT = asUnder('playwright', ['shadow-closed-button'])
const AGENT_BROWSER = asUnder('agent-browser', ['form-input-types', 'iframe-cross-origin'])
const NO_IMAGE = cutAway('Its one tool returns no image')
const NO_FILE = cutAway('A script in the page cannot read a file from the disk')

/** The built-in stacks as command lines, as code arms and with all tools, and the tasks that their playbooks fail. */
export const OTHER_FORMS = {
  'playwright-cli': PLAYWRIGHT,
  'agent-browser-cli': AGENT_BROWSER,
  'playwright-code': {
    ...PLAYWRIGHT,
    'canvas-figure': NO_IMAGE,
    'dialog-alert-on-load': cutAway('Its one tool refuses to run while a dialog is open'),
  },
  'chrome-devtools-code': {
    'canvas-figure': NO_IMAGE,
    'form-job-application': NO_FILE,
    'upload-hidden-input': NO_FILE,
    'iframe-cross-origin': cutAway('A script in the page cannot see into a frame of another origin', stuck()),
    'shadow-closed-button': cutAway('A script in the page cannot see into a closed shadow root', stuck()),
  },
  'agent-browser-all': AGENT_BROWSER,
}
