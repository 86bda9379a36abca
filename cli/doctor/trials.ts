import type { Page } from '../../fixtures/playbook/page.ts'
import type { Verbs } from '../../setup/dialects/dialect.ts'

/** One verb on a page of its own. It passes if the site heard `proof`, or if `play` read it from the stack's answer. */
export interface Trial {
  verb: keyof Verbs
  /** It tells the site what happened by `tell(text)`, or by a request for `tell?…`. */
  html: string
  proof: string
  play(page: Page, verbs: Verbs): Promise<string | undefined | void>
  /** What the verb must do, for one that fails. */
  fix: string
}

export const UPLOAD = { name: 'trial.txt', content: 'uploaded' }

const button = { role: 'button', name: 'Go' }
const link = { role: 'link', name: 'Next' }
const field = { role: 'textbox', name: 'Name' }

const LINK = '<a href="tell?followed">Next</a>'
const FORM = `<form action="tell"><label for="name">Name</label><input id="name" name="name">
<label for="size">Size</label><select id="size" name="size"><option>Small</option><option>Large</option></select>
<input type="checkbox" id="gift" name="gift"><label for="gift">Gift</label><button>Go</button></form>`
const FILLED = 'name=Ada&size=Large&gift=on'

/** What leaves the browser in an odd state comes last. */
export const trials: Trial[] = [
  {
    verb: 'read',
    html: '<p>A heron stands by the weir.</p>',
    proof: 'A heron stands by the weir.',
    play: async (page) => (await page.reread()).text,
    fix: "Return the page's text as { nodes: [{ role, name, depth }] }, in reading order",
  },
  {
    verb: 'readControls',
    html: FORM,
    proof: 'button Go',
    play: async (_, verbs) => (await verbs.readControls?.())?.nodes.map(({ role, name }) => `${role} ${name}`).join(),
    fix: 'Return a node for each link, button and field',
  },
  {
    verb: 'readAll',
    html: LINK,
    proof: 'link Next',
    play: async (_, verbs) => (await verbs.readAll?.())?.nodes.map(({ role, name }) => `${role} ${name}`).join(),
    fix: 'Return at least the nodes that read does',
  },
  {
    verb: 'readLinks',
    html: LINK,
    proof: 'tell?followed',
    play: (page) => page.addressOf(link),
    fix: 'Give each link a url',
  },
  {
    verb: 'search',
    html: '<p>A heron stands by the weir.</p>',
    proof: 'A heron stands by the weir.',
    play: async (_, verbs) => (await verbs.search?.('heron'))?.nodes.map(({ name }) => name).join(' '),
    fix: 'Return the whole of each line that holds the text',
  },
  {
    verb: 'click',
    html: LINK,
    proof: 'followed',
    play: (page) => page.click(link),
    fix: "Have read give a link the role 'link' and a ref, which may be its name, and send that ref to the server",
  },
  {
    verb: 'submit',
    html: FORM,
    proof: 'size=Small',
    play: (page) => page.submit('Go'),
    fix: 'Press the button that has this name',
  },
  {
    verb: 'fillByLabel',
    html: FORM,
    proof: FILLED,
    play: (page) => page.fill({ Name: 'Ada', Size: 'Large', Gift: true }).then(() => page.submit('Go')),
    fix: 'Type text, choose an option by its label, and tick a box for true. The form is then sent by submit or click',
  },
  {
    verb: 'fill',
    html: FORM,
    proof: FILLED,
    async play(page) {
      await page.fill([
        [field, 'Ada'],
        [{ role: 'combobox', name: 'Size' }, 'Large'],
        [{ role: 'checkbox', name: 'Gift' }, true],
      ])
      await page.submit('Go')
    },
    fix: 'Type text, choose an option by its label where isSelect is set, and tick a box for true',
  },
  {
    verb: 'type',
    html: '<input aria-label="Name" onkeyup="tell(this.value)">',
    proof: 'Ada',
    play: (page) => page.type(field, 'Ada'),
    fix: 'Send each key, so that the page sees keyup',
  },
  {
    verb: 'press',
    html: '<script>onkeydown = (event) => tell(event.key)</script>',
    proof: 'ArrowDown',
    play: (page) => page.press('ArrowDown'),
    fix: 'Send the key, which is named as in KeyboardEvent.key',
  },
  {
    verb: 'scroll',
    html: `<div role="region" aria-label="Log" tabindex="0" style="height:200px;overflow:auto" onscroll="tell('scrolled')">
<p style="height:2000px">Entries</p></div>`,
    proof: 'scrolled',
    play: (page) => page.scroll({ role: 'region', name: 'Log' }, 1),
    fix: 'Scroll the node itself down, and not the page around it',
  },
  {
    verb: 'hover',
    html: `<button style="margin:200px" onmouseover="tell('hovered')">Go</button>`,
    proof: 'hovered',
    play: (page) => page.hover(button),
    fix: 'Move the pointer over the node',
  },
  {
    verb: 'drag',
    html: `<p role="button" draggable="true">Go</p>
<p role="button" style="padding:60px" ondragover="event.preventDefault()" ondrop="tell('dropped')">Tray</p>`,
    proof: 'dropped',
    play: (page) => page.drag(button, { role: 'button', name: 'Tray' }),
    fix: 'Drag the first node onto the second',
  },
  {
    verb: 'waitFor',
    html: `<p id="late"></p><script>setTimeout(() => (late.textContent = 'Arrived late'), 1500)</script>`,
    proof: 'Arrived late',
    play: (page) => page.waitFor('Arrived late').then(async () => (await page.read()).text),
    fix: 'Return only once the text is on the page',
  },
  {
    verb: 'evaluate',
    html: '<script>var figure = 4711</script>',
    proof: '9422',
    play: async (_, verbs) => verbs.evaluate?.('figure * 2'),
    fix: "Run the expression in the page, and return the server's answer",
  },
  {
    verb: 'screenshot',
    html: '',
    proof: 'an image',
    async play(page) {
      const { default: sharp } = await import('sharp')
      return (await sharp(await page.screenshot()).metadata()).width > 0 ? 'an image' : undefined
    },
    fix: "Return the image's bytes",
  },
  {
    verb: 'upload',
    html: '<input type="file" aria-label="Go" onchange="this.files[0].text().then(tell)">',
    proof: UPLOAD.content,
    play: (page) => page.upload(button, UPLOAD.name),
    fix: 'Give the file to the input. It is in the folder where the server starts',
  },
  {
    verb: 'answerDialog',
    html: `<button onclick="tell('confirmed ' + confirm('Sure?'))">Go</button>`,
    proof: 'confirmed true',
    play: (page) => page.click(button).then(() => page.answerDialog(true)),
    fix: 'Have click return while the dialog is open, and then accept or dismiss it',
  },
  {
    verb: 'switchToNewTab',
    html: '<a href="read" target="_blank">Next</a>',
    proof: 'A heron stands by the weir.',
    async play(page) {
      await page.click(link)
      await page.switchToNewTab()
      return (await page.read()).text
    },
    fix: 'Make the newest tab the one that later verbs act on',
  },
]
