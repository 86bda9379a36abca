import { literal } from './batch.ts'
import type { PageFunction } from './page-functions.ts'

/** Older libraries tell keys apart by these alone. */
const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  Space: 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
}

const MODIFIERS: Record<string, string> = { Control: 'ctrlKey', Meta: 'metaKey', Shift: 'shiftKey', Alt: 'altKey' }

/** The browser does nothing of its own for a synthetic key, so the script does it. Other keys only reach listeners. */
const EFFECTS: Record<string, PageFunction> = {
  Backspace: 'erase',
  Tab: 'tab',
  Enter: 'enter',
  Space: 'insert',
  ArrowLeft: 'slide',
  ArrowRight: 'slide',
  Home: 'slide',
  End: 'slide',
  ContextMenu: 'menu',
  'Control+a': 'selectAll',
  'Meta+a': 'selectAll',
  'Control+End': 'toEnd',
  'Meta+ArrowDown': 'toEnd',
}

/** For a key such as `Control+a`: the options of its events, as code, and what follows if the page does not cancel it. */
export function keyOf(chord: string): { init: string; effect: PageFunction | undefined } {
  const modifiers = chord.split(/\+(?=.)/)
  const name = modifiers.pop() ?? ''
  const keyCode = KEY_CODES[name] ?? (/^[a-z\d]$/i.test(name) ? name.toUpperCase().charCodeAt(0) : undefined)
  const options = [
    `key: ${literal(name === 'Space' ? ' ' : name)}`,
    ...(name.length > 1 ? [`code: ${literal(name)}`] : []),
    ...(keyCode ? [`keyCode: ${keyCode}`] : []),
    ...modifiers.flatMap((modifier) => (MODIFIERS[modifier] ? `${MODIFIERS[modifier]}: true` : [])),
  ]
  return { init: `{ ${options.join(', ')} }`, effect: chord.length === 1 ? 'insert' : EFFECTS[chord] }
}
