// A failure is a cell's outcome and reason, the cause that its evidence shows, and whose fault that is.
const kind = (outcome, reason) => (cause) => ({ outcome, reason, cause, owner: 'stack' })

export const stuck = kind('gave_up', 'playbook_stuck')
export const blocked = kind('blocked', 'unsupported')
export const misdoes = kind('wrong', 'side_effect')
export const leavesUndone = kind('wrong', 'not_done')
export const hangs = kind('timeout', 'deadline')
export const lacksTool = (verb) => blocked(`No default tool to ${verb}`)

/** The fault is wirebench's, or may be, whatever the outcome is called. */
export const ours = (failure) => ({ ...failure, owner: 'wirebench' })
export const notLearned = (cause) => ours(kind('harness_error', 'not_learned')(cause))

export const each = (tasks, failure) => Object.fromEntries(tasks.map((task) => [task, failure]))
/** These tasks fail as they do among another stack's failures. */
export const asIn = (failures, tasks) => Object.fromEntries(tasks.map((task) => [task, failures[task]]))
