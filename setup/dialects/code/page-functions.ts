/**
 * What a script in a page must do by hand, as it has no mouse and no keyboard. They are sent as written, so each is as
 * terse as a model would make it.
 */
const FUNCTIONS = {
  point:
    '(e, types, at = e) => { const r = at.getBoundingClientRect(); for (const type of types) e.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true, cancelable: true, pointerId: 1, pointerType: "mouse", isPrimary: true, clientX: r.x + r.width / 2, clientY: r.y + r.height / 2 })) }',
  click: '(e) => { point(e, ["pointerdown", "mousedown"]); e.focus(); point(e, ["pointerup", "mouseup"]); e.click() }',
  tick: '(e, on) => { if ((e.checked ?? e.ariaChecked === "true") !== on) e.click() }',
  fill: '(e, value) => { e.focus(); if (e.isContentEditable) { getSelection().selectAllChildren(e); return e.ownerDocument.execCommand("insertText", false, value) } Reflect.set(Object.getPrototypeOf(e), "value", value, e); for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, { bubbles: true, composed: true })) }',
  press:
    '(key, e = document.activeElement) => { for (const type of ["keydown", "keyup"]) e.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true, composed: true, cancelable: true })) }',
  type: '(e, text) => { e.focus(); for (const data of text) { if (e.dispatchEvent(new InputEvent("beforeinput", { inputType: "insertText", data, bubbles: true, cancelable: true }))) e.ownerDocument.execCommand("insertText", false, data); press(data, e) } }',
  drag: '(from, to) => { if (from.draggable) { const dataTransfer = new DataTransfer(); for (const [e, type] of [[from, "dragstart"], [to, "dragover"], [to, "drop"], [from, "dragend"]]) e.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true })) } else { point(from, ["pointerdown", "mousedown"]); point(to, ["pointermove", "mousemove", "pointerup", "mouseup"]) } }',
  pause: '(ms) => new Promise((done) => setTimeout(done, ms))',
}

export type PageFunction = keyof typeof FUNCTIONS

const CALLS: Partial<Record<PageFunction, PageFunction[]>> = { click: ['point'], drag: ['point'], type: ['press'] }

/** The statements that define these functions, and those that they call. */
export function definitionsOf(names: PageFunction[]): string[] {
  const needed = new Set(names.flatMap((name) => [name, ...(CALLS[name] ?? [])]))
  return Array.from(needed, (name) => `const ${name} = ${FUNCTIONS[name].replaceAll('"', "'")}`)
}
