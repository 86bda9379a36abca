import { stuck } from '../failure-kinds.ts'
import { CANNOT_DRAG, NO_REFERENCE } from '../recurring-causes.ts'

const MERGED = stuck('Its snapshot joins the thing to click with the text beside it, under one reference')
const NO_ICONS = stuck('Its snapshot leaves out icons that a style sheet draws')

export const FAILURES = {
  playwright: {
    'miniwob-click-collapsible-2': MERGED,
    'miniwob-click-link': MERGED,
    'miniwob-click-tab-2': MERGED,
    'miniwob-click-tab-2-hard': MERGED,
    'miniwob-order-food': MERGED,
    'miniwob-social-media': NO_ICONS,
    'miniwob-social-media-all': NO_ICONS,
    'miniwob-social-media-some': NO_ICONS,
  },
  'chrome-devtools': {},
  'agent-browser': {
    'miniwob-drag-box': CANNOT_DRAG,
    'miniwob-drag-items': CANNOT_DRAG,
    'miniwob-drag-sort-numbers': CANNOT_DRAG,
    'miniwob-email-inbox-forward': NO_REFERENCE,
    'miniwob-email-inbox-reply': NO_REFERENCE,
    'miniwob-order-food': NO_REFERENCE,
    'miniwob-social-media': NO_REFERENCE,
    'miniwob-social-media-all': NO_REFERENCE,
    'miniwob-social-media-some': NO_REFERENCE,
  },
}
