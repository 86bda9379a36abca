const ARIA = new Set(
  `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox
  complementary contentinfo definition deletion dialog document emphasis feed figure form generic grid gridcell group
  heading iframe img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
  menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup
  region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
  superscript switch tab table tablist tabpanel term text textbox time timer toolbar tooltip tree treegrid
  treeitem`.split(/\s+/),
)

/** What browsers' own trees call things. */
const ENGINE_ROLES = new Map([
  ['StaticText', 'text'],
  ['image', 'img'],
  ['Iframe', 'iframe'],
  ['RootWebArea', 'document'],
  ['Date', 'textbox'],
  ['DateTime', 'textbox'],
  ['InputTime', 'textbox'],
])

const SYNONYMS = byMeaning({
  text: 'statictext #text textleaf label labeltext legend span',
  link: 'a anchor hyperlink',
  heading: 'h1 h2 h3 h4 h5 h6',
  img: 'image graphic',
  document: 'rootwebarea webarea',
  textbox: 'textarea textfield entry date datetime inputtime colorwell',
  combobox: 'select dropdown popupbutton',
  button: 'summary pushbutton disclosuretriangle',
  radio: 'radiobutton',
  paragraph: 'p',
  list: 'ul ol',
  listitem: 'li',
  row: 'tr layouttablerow',
  cell: 'td layouttablecell',
  columnheader: 'th',
  navigation: 'nav',
  group: 'fieldset details menulistpopup',
  generic: 'div section genericcontainer',
})

const INPUT_TYPES = byMeaning({
  button: 'button submit reset image file',
  checkbox: 'checkbox',
  radio: 'radio',
  slider: 'range',
  spinbutton: 'number',
  searchbox: 'search',
})

export const HOLDS_A_VALUE = new Set(['textbox', 'searchbox', 'spinbutton', 'combobox', 'slider'])

/** The neutral role for one from Chromium's own accessibility tree. */
export function neutralRole(role: string): string {
  return ENGINE_ROLES.get(role) ?? role
}

/** The role that a word stands for, be it a role in any spelling or a tag. Nothing if it is neither. */
export function roleOfWord(word: string, inputType = ''): string | undefined {
  const lower = word.toLowerCase().replaceAll('_', '')
  if (lower === 'input') return INPUT_TYPES.get(inputType.toLowerCase()) ?? 'textbox'
  return ARIA.has(lower) ? lower : SYNONYMS.get(lower)
}

function byMeaning(words: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(words).flatMap(([role, list]) => list.split(' ').map((word) => [word, role])))
}
