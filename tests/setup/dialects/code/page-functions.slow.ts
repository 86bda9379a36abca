// What the script does by hand is held against what Chromium does for a real mouse and keyboard.
import { chromium } from 'playwright'
import { afterAll, expect, test } from 'vitest'
import { chromeDevtoolsCode } from '../../../../setup/dialects/code/chrome-devtools.ts'
import { ensureChromium, isRoot } from '../../../../setup/process/chromium.ts'

const executablePath = await ensureChromium({ chromeBin: process.env.CHROME_BIN, cwd: process.cwd() })
const browser = await chromium.launch({ executablePath, chromiumSandbox: !isRoot })
const page = await browser.newPage()
afterAll(() => browser.close())

const verbs = chromeDevtoolsCode.verbs({
  tools: [],
  call: async (_tool, args) => ({ text: String(await page.evaluate(`(${String(args.function)})()`)), images: [] }),
})
const at = (id) => ({ role: 'generic', ref: `document.getElementById('${id}')` })

/** Gives what the page noted, and what it holds afterwards. */
async function after(markup, act) {
  await page.setContent(`<script>seen = []; note = (...what) => void seen.push(what.join(' '))</script>${markup}`)
  await act()
  return page.evaluate('[...seen, document.activeElement.id, document.activeElement.value, document.body.innerText]')
}

const LISTENING = 'onkeydown="note(event.key, event.keyCode, event.ctrlKey)"'

test.for([
  ['a part of the element', '<div id=a><p onclick="note(1)">Go</p></div>', []],
  ['a drawing', '<svg><rect id=a width=50 height=50 onclick="note(event.view === window)"/></svg>', []],
  ['what keeps the focus away', '<button id=a onmousedown="return false" onclick="note(1)">Go</button>', []],
  ['a field', `<input id=a ${LISTENING}>`, ['x', 'y', 'Control+a', 'z', 'Space', 'q', 'Backspace', 'ArrowDown']],
  ['what has a menu', '<button id=a oncontextmenu="note(1); return false">Go</button>', ['ContextMenu']],
  [
    'a slider',
    '<input id=a type=range step=10 value=50 oninput="note(value)">',
    ['End', 'ArrowLeft', 'Home', 'ArrowRight'],
  ],
  ['a field that refuses keys', '<input id=a onkeydown="return false">', ['x']],
  [
    'a form',
    '<form onsubmit="note(document.activeElement.id); return false"><input id=a><input id=b disabled><input id=c><button>Go</button></form>',
    ['Tab', 'Enter'],
  ],
  ['a line of an editor', '<div contenteditable><p id=a>one</p><p>two</p></div>', ['x', 'Control+End', 'Enter', 'y']],
])('a click on %s, and the keys after it, do what real ones do', async ([, markup, keys]) => {
  const real = await after(markup, async () => {
    await page.click('#a')
    for (const key of keys) await page.keyboard.press(key)
  })
  const scripted = await after(markup, async () => {
    await verbs.click(at('a'))
    for (const key of keys) await verbs.press(key)
  })
  // A real chord starts with its modifier alone.
  expect(scripted).toEqual(real.filter((line) => !line?.startsWith('Control')))
})

test('keys reach a field in a shadow root', async () => {
  await page.setContent('<p id=a><template shadowrootmode=open><input onkeydown="title += event.key"></template></p>')
  await page.focus('input')
  await verbs.typeAtCaret(at('a'), 'hi')
  expect([await page.inputValue('input'), await page.getAttribute('input', 'title')]).toEqual(['hi', 'hi'])
})

test('what is dragged by its handle is dropped on the target', async () => {
  const markup =
    '<p draggable=true ondragstart="note(1)"><b id=a>Move</b></p><p id=b ondragover="return false" ondrop="note(2)">Here</p>'
  expect((await after(markup, () => verbs.drag(at('a'), at('b')))).slice(0, 2)).toEqual(['1', '2'])
})
