import { each, leavesUndone, ours, stuck } from '../../failure-kinds.ts'
import { NOTHING_TO_DRAG } from '../../recurring-causes.ts'
import { FAILURES as PLAIN } from '../miniwob.ts'

const AGENT_BROWSER = {
  ...PLAIN['agent-browser'],
  ...each(['miniwob-drag-box', 'miniwob-drag-items', 'miniwob-drag-sort-numbers'], NOTHING_TO_DRAG),
}

export const FAILURES = {
  'playwright-cli': PLAIN.playwright,
  'agent-browser-cli': AGENT_BROWSER,
  'playwright-code': {
    ...each(
      [
        'miniwob-click-collapsible-2',
        'miniwob-click-link',
        'miniwob-click-tab-2',
        'miniwob-click-tab-2-hard',
        'miniwob-order-food',
      ],
      ours(stuck('Our code reads only the snapshot, which joins the thing to click with the text beside it')),
    ),
    ...each(
      ['miniwob-social-media', 'miniwob-social-media-all', 'miniwob-social-media-some'],
      ours(stuck('Our code reads only the snapshot, which leaves out icons that a style sheet draws')),
    ),
  },
  'chrome-devtools-code': {
    ...each(
      ['miniwob-copy-paste', 'miniwob-copy-paste-2'],
      ours(stuck("Our script's synthetic keys do not copy or paste")),
    ),
    'miniwob-click-scroll-list': ours(
      leavesUndone("Our script's synthetic clicks and keys choose nothing in a native list"),
    ),
  },
  'agent-browser-all': AGENT_BROWSER,
}
