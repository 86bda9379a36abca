import { FAILURES } from './expected-outcomes.ts'
import { asIn, blocked, ours, stuck } from './failure-kinds.ts'
import { NO_FILE } from './recurring-causes.ts'

const PLAYWRIGHT = asIn(FAILURES.playwright, ['shadow-closed-button'])
const AGENT_BROWSER = asIn(FAILURES['agent-browser'], ['form-input-types', 'iframe-cross-origin'])
const NO_IMAGE = ours(blocked('Its one tool returns no image'))

/** The built-in stacks as command lines, as code arms and with all tools, and the tasks that their playbooks fail. */
export const OTHER_FORMS = {
  'playwright-cli': PLAYWRIGHT,
  'agent-browser-cli': AGENT_BROWSER,
  'playwright-code': {
    ...PLAYWRIGHT,
    'canvas-figure': NO_IMAGE,
    'dialog-alert-on-load': ours(blocked('Its one tool refuses to run while a dialog is open')),
  },
  'chrome-devtools-code': {
    'canvas-figure': NO_IMAGE,
    'form-job-application': NO_FILE,
    'upload-hidden-input': NO_FILE,
    'iframe-cross-origin': ours(stuck('A script in the page cannot see into a frame of another origin')),
    'shadow-closed-button': ours(stuck('A script in the page cannot see into a closed shadow root')),
  },
  'agent-browser-all': AGENT_BROWSER,
}
