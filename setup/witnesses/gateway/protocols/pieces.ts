import { randomBytes } from 'node:crypto'
import { isJson, type Json, objectOf } from '../../../base/loose-json.ts'

/** A piece of these may well repeat the one before. Any other text that comes again unchanged is a label. */
const RUNNING_TEXT = /^(content|text|thinking|summary|reasoning\w*)$/

/** Adds the fields of a stream's next piece to what came before, whatever they are called. */
export function joinPieces(before: Json, piece: Json): Json {
  const joined = { ...before }
  for (const [name, value] of Object.entries(piece)) if (value !== null) joined[name] = join(name, before[name], value)
  return joined
}

/** A call's arguments as JSON text. Some servers send the object itself. */
export function argumentsText(value: unknown): string {
  if (typeof value === 'string') return value
  return value === undefined || value === null ? '' : JSON.stringify(value)
}

/** For a call that came without one. Mistral's templates want nine letters or digits. */
export function newCallId(): string {
  return randomBytes(5).toString('hex').slice(1)
}

/** For spreading into a call: the fields of `whole` that the protocol does not define, if there are any. */
export function unknownIn(whole: Json, known: string[]): { extra?: Json } {
  const entries = Object.entries(whole).filter(([name, value]) => !known.includes(name) && value !== null)
  return entries.length > 0 ? { extra: Object.fromEntries(entries) } : {}
}

function join(name: string, before: unknown, next: unknown): unknown {
  if (typeof before === 'string' && typeof next === 'string')
    return before === next && !RUNNING_TEXT.test(name) ? before : before + next
  if (isJson(before) && isJson(next)) return joinPieces(before, next)
  if (!Array.isArray(before) && !Array.isArray(next)) return next
  const parts = partsOf(before)
  for (const part of partsOf(next)) {
    const last = parts.at(-1)
    if (isJson(last) && continues(last, objectOf(part))) parts[parts.length - 1] = joinPieces(last, objectOf(part))
    else parts.push(part)
  }
  return parts
}

/** Mistral sends a list of parts while the model thinks, and plain text after that. */
function partsOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return [...(value as unknown[])]
  return value ? [{ type: 'text', text: value }] : []
}

function continues(last: Json, part: Json): boolean {
  const agree = (name: string): boolean => (last[name] ?? part[name]) === (part[name] ?? last[name])
  // Encrypted reasoning comes whole.
  return part.type !== undefined && part.type === last.type && agree('index') && agree('id') && !last.data
}
