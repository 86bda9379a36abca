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
