/**
 * What a script in a page must do by hand, as it has no mouse and no keyboard. They are sent as written, so each is as
 * terse as a model would make it.
 */
const FUNCTIONS = {
  pause: '(ms) => new Promise((done) => setTimeout(done, ms))',
  fire: '(e, Kind, type, init) => e.dispatchEvent(new Kind(type, { bubbles: true, composed: true, cancelable: true, view: window, ...init }))',

  middle:
    '(e) => { const r = e.getBoundingClientRect(); return { clientX: r.x + r.width / 2, clientY: r.y + r.height / 2 } }',
  // A listener may be on a part of the element, which is where a real pointer would land.
  aim: '(e) => { e.scrollIntoViewIfNeeded(); const at = middle(e), top = e.getRootNode().elementFromPoint(at.clientX, at.clientY); return [e.contains(top) ? top : e, at] }',
  point:
    '(e, at, type, buttons) => ["pointer", "mouse"].map((kind) => fire(e, PointerEvent, kind + type, { ...at, buttons, detail: 1, pointerId: 1, pointerType: "mouse", isPrimary: true }))[1]',
  hover:
    '(on) => { const [e, at] = aim(on); for (const type of ["over", "enter", "move"]) point(e, at, type); return [e, at] }',
  click:
    '(on) => { const [e, at] = hover(on); if (point(e, at, "down", 1)) { e.closest("a, button, input, select, textarea, [tabindex], [contenteditable]")?.focus(); if (e.isContentEditable) { const caret = e.ownerDocument.caretRangeFromPoint(at.clientX, at.clientY); e.ownerDocument.getSelection().collapse(caret.startContainer, caret.startOffset) } } point(e, at, "up"); fire(e, PointerEvent, "click", { ...at, detail: 1 }) }',
  tick: '(e, on) => { if ((e.checked ?? e.ariaChecked === "true") !== on) e.click() }',
  drag: 'async (from, to) => { const [e, a] = aim(from), b = middle(to); point(e, a, "down", 1); const held = e.closest("[draggable=true]"), dataTransfer = new DataTransfer(); if (held) fire(held, DragEvent, "dragstart", { ...a, dataTransfer }); let over; for (let n = 1; n <= 10; n++) { await pause(30); const at = { clientX: a.clientX + (b.clientX - a.clientX) * n / 10, clientY: a.clientY + (b.clientY - a.clientY) * n / 10 }; over = document.elementFromPoint(at.clientX, at.clientY) ?? to; if (held) for (const type of ["dragenter", "dragover"]) fire(over, DragEvent, type, { ...at, dataTransfer }); else point(over, at, "move", 1) } await pause(100); if (held) { fire(over, DragEvent, "drop", { ...b, dataTransfer }); fire(held, DragEvent, "dragend", { ...b, dataTransfer }) } else point(over, b, "up") }',

  focused:
    '(e = document.activeElement) => { const inner = (e.shadowRoot ?? e.contentDocument)?.activeElement; return inner ? focused(inner) : e }',
  press:
    '(init, effect, e = focused()) => { if (fire(e, KeyboardEvent, "keydown", init)) effect?.(e, init.key); fire(focused(), KeyboardEvent, "keyup", init) }',
  edit: '(e, command, inputType, data) => fire(e, InputEvent, "beforeinput", { inputType, data }) && e.ownerDocument.execCommand(command, false, data)',
  insert:
    '(e, key) => fire(e, KeyboardEvent, "keypress", { key, charCode: key.charCodeAt(0) }) && edit(e, "insertText", "insertText", key)',
  erase: '(e) => edit(e, "delete", "deleteContentBackward")',
  enter:
    '(e) => { if (!fire(e, KeyboardEvent, "keypress", { key: "Enter", keyCode: 13 })) return; if (e.matches("a, button")) e.click(); else if (e.matches("input")) e.form?.requestSubmit(); else edit(e, "insertParagraph", "insertParagraph") }',
  tab: '(e) => [...e.ownerDocument.querySelectorAll("*")].find((next) => next.tabIndex >= 0 && !next.disabled && next.checkVisibility() && e.compareDocumentPosition(next) & 4)?.focus()',
  menu: '(e) => fire(e, PointerEvent, "contextmenu", middle(e))',
  slide:
    '(e, key) => e.type === "range" && fill(e, { Home: e.min || 0, End: e.max || 100 }[key] ?? +e.value + (e.step || 1) * (key === "ArrowLeft" ? -1 : 1))',
  selectAll: '(e) => e.ownerDocument.execCommand("selectAll")',
  toEnd: '(e) => e.ownerDocument.getSelection().modify("move", "forward", "documentboundary")',
  keys: 'async (text) => { for (const key of text) { await pause(20); press({ key }, insert) } }',
  type: '(e, text) => { e.focus(); return keys(text) }',
  fill: 'async (e, value) => { e.focus(); if (e.isContentEditable) { e.ownerDocument.getSelection().selectAllChildren(e); await pause(20); return e.ownerDocument.execCommand("insertText", false, value) } Reflect.set(Object.getPrototypeOf(e), "value", value, e); for (const type of ["input", "change"]) fire(e, Event, type) }',
}

export type PageFunction = keyof typeof FUNCTIONS

const CALLS: Partial<Record<PageFunction, PageFunction[]>> = {
  aim: ['middle'],
  point: ['fire'],
  hover: ['aim', 'point'],
  click: ['hover'],
  drag: ['aim', 'point', 'pause'],
  press: ['fire', 'focused'],
  edit: ['fire'],
  insert: ['edit'],
  erase: ['edit'],
  enter: ['edit'],
  menu: ['fire', 'middle'],
  slide: ['fill'],
  keys: ['pause', 'press', 'insert'],
  type: ['keys'],
  fill: ['fire', 'pause'],
}

/** The statements that define these functions, and those that they call. */
export function definitionsOf(names: PageFunction[]): string[] {
  const needed = new Set(names)
  for (const name of needed) for (const called of CALLS[name] ?? []) needed.add(called)
  return Array.from(needed, (name) => `const ${name} = ${FUNCTIONS[name].replaceAll('"', "'")}`)
}
