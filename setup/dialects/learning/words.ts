/** `takeSnapshot`, `take_snapshot` and `take-snapshot` are all "take snapshot". */
export function wordsOf(name: string): string {
  return name
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean)
    .join(' ')
}

/** Matches any of these as a whole word, also with the ending of a verb in a description. A dot stands for a space. */
export function anyOf(words: string): RegExp {
  return new RegExp(`\\b(?:${words.split(' ').join('|')})(?:e?s)?\\b`)
}

/** How to tell that a tool may do something. */
export interface Meaning {
  /** In its name, or in the first sentence of its description. */
  is: RegExp
  /** Words that count in a name alone, being too common in a sentence. */
  named?: RegExp
  /** In its name, or in the first words of its description. */
  not?: RegExp
  /** Anywhere in what it says of itself. */
  about?: RegExp
}

const TABS = anyOf('tab page window target')
const DIALOGS = anyOf('dialog alert popup modal prompt')
const ENDS = 'close stop end quit kill destroy terminate dispose release shut shutdown'

export const MEANINGS = {
  start: {
    is: anyOf('start launch create new init initiali[sz]e spawn begin boot connect'),
    named: anyOf('open make acquire'),
    not: anyOf(`${ENDS} list`),
    about: anyOf('browser session context instance tab page chrom(e|ium)'),
  },
  end: { is: anyOf(ENDS), not: anyOf('all') },
  open: {
    is: anyOf('navigate go.?to visit browse open load'),
    named: anyOf('go nav travel surf head jump url'),
    not: anyOf('back forward reload refresh wait await switch set get'),
  },
  read: {
    is: anyOf(
      'snapshot tree outline html markdown text content source dom observe accessibility a11y aria interactive elements structure markup describe',
    ),
    named: anyOf('read look view see inspect state map dump scan survey perceive extract capture links'),
    not: anyOf(
      `${ENDS} set replace screenshot wait await type fill enter click press diff upload select drag hover scroll navigate execute evaluate run accept dismiss send handle find search clear write zoom highlight dispatch count`,
    ),
  },
  attribute: { is: anyOf('attribute property attr'), not: anyOf('set') },
  evaluate: {
    is: anyOf('evaluate eval javascript js script'),
    named: anyOf('execute exec run compute'),
    not: anyOf('wait await add init inject'),
    about: anyOf('page browser dom tab'),
  },
  click: {
    is: anyOf('click tap follow'),
    named: anyOf('press push hit activate poke'),
    not: anyOf('double dbl right middle context i?frame switch key keyboard hold back forward'),
  },
  fill: {
    is: anyOf('fill type enter input write send.keys set.value set.text populate'),
    named: anyOf('complete insert'),
    not: anyOf('i?frame upload get read wait select check dialog alert'),
  },
  clear: { is: anyOf('clear empty'), not: anyOf('cache cookies? history'), about: anyOf('field input text') },
  submit: { is: anyOf('submit send'), not: anyOf('keys?'), about: anyOf('form button') },
  select: {
    is: anyOf('select choose pick dropdown option'),
    not: anyOf('tab page window text get wait'),
  },
  check: { is: anyOf('check tick checked checkbox toggle'), not: anyOf('is if get uncheck untick whether') },
  uncheck: { is: anyOf('uncheck untick') },
  press: { is: anyOf('press key keystroke keyboard hotkey'), named: anyOf('hit strike'), not: anyOf('down up mouse') },
  scroll: { is: anyOf('scroll wheel'), named: anyOf('pan roll'), not: anyOf('into') },
  hover: { is: anyOf('hover mouse.?over'), named: anyOf('point move glide') },
  drag: { is: anyOf('drag'), named: anyOf('move pull') },
  upload: { is: anyOf('upload attach input.files file.input choose.file') },
  dialog: { is: DIALOGS, not: anyOf('get wait status') },
  accept: { is: anyOf('accept ok confirm approve yes agree'), about: DIALOGS },
  dismiss: { is: anyOf('dismiss cancel reject decline no deny'), about: DIALOGS },
  listTabs: {
    is: anyOf('list enumerate'),
    named: anyOf('tabs pages windows'),
    not: anyOf(`${ENDS} new select switch`),
    about: TABS,
  },
  switchTab: {
    is: anyOf('switch select activate focus'),
    named: anyOf('choose pick use change'),
    not: anyOf('i?frame option element all'),
    about: TABS,
  },
  waitFor: { is: anyOf('wait await'), named: anyOf('expect until'), not: anyOf('url selector response script fn') },
  search: {
    is: anyOf('find search grep locate'),
    named: anyOf('seek lookup'),
    about: /\b(snapshot|(current|this|the|open) page)\b/,
  },
  screenshot: { is: anyOf('screenshot screen.shot'), named: anyOf('photo picture image capture snap shot') },
} satisfies Record<string, Meaning>

/** A parameter with one of these among its choices says which of several things its tool does. */
export const ACTIONS = anyOf(
  'click tap navigate go.?to open visit type fill hover snapshot accept dismiss list switch select press screenshot start launch',
)

/** How to tell that a parameter takes something. */
export interface Role {
  named: RegExp
  told: RegExp
  not?: RegExp
  types: string[]
}

const ELEMENT: Role = {
  named: anyOf('selector ref reference uid target locator element node index id css xpath handle mark number link'),
  told: anyOf('selector ref reference uid locator xpath node.id element.id index'),
  not: anyOf('human.readable description i?frame timeout'),
  types: ['string', 'number'],
}

export const ROLES = {
  url: {
    named: anyOf('url uri address href link location destination site website'),
    told: anyOf('url address'),
    not: anyOf('script javascript proxy'),
    types: ['string'],
  },
  target: ELEMENT,
  to: ELEMENT,
  text: {
    named: anyOf('text value content string input keys phrase words query term entry option label choice needle'),
    told: anyOf('text value option label'),
    not: /\b(selector|locator|human.readable|gone|disappear|regex|regular|reference|uid|filename)\b/,
    types: ['string', 'array'],
  },
  key: {
    named: anyOf('key keystroke combo shortcut stroke'),
    told: anyOf('key'),
    not: anyOf('selector'),
    types: ['string', 'array'],
  },
  file: {
    named: anyOf('file path filename attachment document'),
    told: /\bpaths?\b|files? to upload/,
    not: anyOf('selector uid reference'),
    types: ['string', 'array'],
  },
  script: {
    named: anyOf('script expression function code js javascript source fn snippet'),
    told: /javascript|expression|=>/,
    not: anyOf('path file'),
    types: ['string'],
  },
  attribute: { named: anyOf('attribute property attr name'), told: anyOf('attribute property'), types: ['string'] },
  yes: {
    named: anyOf('accept checked confirm ok approve agree state value on'),
    told: anyOf('accept check'),
    types: ['boolean'],
  },
  tab: {
    named: anyOf('index id handle tab page number position'),
    told: anyOf('index id handle'),
    not: anyOf('url isolated'),
    types: ['string', 'number'],
  },
  distance: {
    named: anyOf('y amount distance pixels px delta dy steps'),
    told: anyOf('vertical amount pixels increments'),
    not: anyOf('x horizontal timeout node'),
    types: ['number'],
  },
} satisfies Record<string, Role>
