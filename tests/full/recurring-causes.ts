// The causes that more than one set has. The manual lists a stack's failures by cause, so each is worded once.
import { blocked, misdoes, notLearned, ours, stuck } from './failure-kinds.ts'

export const NO_REFERENCE = stuck('It shows the thing to click, with no reference of its own')
export const NOTHING_TO_DRAG = stuck('It shows the thing to drag, with no reference of its own')
export const CANNOT_DRAG = stuck('No default tool to drag, and no reference for the thing to drag')
export const NOTHING_MOVES = stuck('Its drag reports success, and nothing moves')
export const KEEPS_OLD_TEXT = misdoes('Its fill reports success, and keeps the old text beside the new')
export const INDENTS_AGAIN = misdoes('Its fill types key by key, so the editor indents each line again')
export const NO_SHORTCUTS = stuck('Its tool for keys takes one key at a time, and so no shortcut')
export const HIDDEN_UPLOAD = stuck('Its upload waits in vain for a hidden input to be visible')

export const NO_FILE = ours(blocked('A script in the page cannot read a file from the disk'))
export const NO_SHADOW_SELECTOR = notLearned('We found no selector that it follows into a shadow root')
export const UNMARKED_SHADOW = notLearned(
  'Its HTML does not mark a shadow root, and the selector that we make from it finds nothing',
)
export const INVALID_PARAMS = notLearned(
  'Its fill answers "InvalidParams" on an editable area, which may mean a bad call of ours',
)

// This ends in more than one way.
export const NO_SYNTHETIC_TEXT = "Our script's synthetic keys write nothing in this editor"
