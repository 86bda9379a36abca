// Servers differ in what they leave out, so a missing or mistyped field reads as empty and never throws.

export type Json = Record<string, unknown>

export function isJson(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function objectOf(value: unknown): Json {
  return isJson(value) ? value : {}
}

export function objectsOf(value: unknown): Json[] {
  return Array.isArray(value) ? value.filter(isJson) : []
}

export function stringOf(value: unknown): string {
  return typeof value === 'string' ? value : ''
}

export function numberOf(value: unknown): number {
  return typeof value === 'number' ? value : 0
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Every protocol lets content be a string, or a list of blocks of which some have `text`. */
export function textsOf(content: unknown): string[] {
  if (typeof content === 'string') return [content]
  return objectsOf(content).flatMap(({ text }) => (typeof text === 'string' ? [text] : []))
}

export function base64Of(dataUrl: unknown): string {
  return stringOf(dataUrl).replace(/^data:[^,]*,/, '')
}
