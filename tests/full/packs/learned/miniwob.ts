import { each, lacksTool, leavesUndone, notLearned } from '../../failure-kinds.ts'
import { NO_SHORTCUTS } from '../../recurring-causes.ts'

const DRAGS = ['miniwob-drag-box', 'miniwob-drag-items', 'miniwob-drag-sort-numbers']
const PASTES = ['miniwob-copy-paste', 'miniwob-copy-paste-2']
const UNSEEN_VALUE = notLearned('We read the page as markup, which does not show what a field holds now')
const THROUGH_MARKUP = {
  'miniwob-find-greatest': notLearned('We take cards of the class "hidden" for hidden, though they only lie face down'),
}

export const FAILURES = {
  puppeteer: {
    ...each(DRAGS, lacksTool('drag')),
    ...each(
      [
        ...PASTES,
        'miniwob-click-scroll-list',
        'miniwob-form-sequence',
        'miniwob-terminal',
        'miniwob-use-slider',
        'miniwob-use-slider-2',
        'miniwob-use-spinner',
      ],
      lacksTool('press a key'),
    ),
    'miniwob-scroll-text-2': lacksTool('scroll or press a key'),
    'miniwob-find-greatest': notLearned('We aim at a number that has no size, and not at the card around it'),
  },
  executeautomation: { ...THROUGH_MARKUP, ...each(PASTES, UNSEEN_VALUE) },
  selenium: {
    ...THROUGH_MARKUP,
    ...each(DRAGS, lacksTool('drag')),
    ...each([...PASTES, 'miniwob-click-scroll-list'], NO_SHORTCUTS),
  },
  vibium: { ...THROUGH_MARKUP, ...each(PASTES, UNSEEN_VALUE) },
  lightpanda: {
    ...THROUGH_MARKUP,
    ...each(DRAGS, lacksTool('drag')),
    ...each(PASTES, UNSEEN_VALUE),
    'miniwob-click-scroll-list': leavesUndone(
      'Its click and keys report success in a list of several choices, and the page does not get both',
    ),
  },
}
