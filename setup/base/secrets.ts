import { unescape } from 'node:querystring'
import { isJson, parseJson } from './loose-json.ts'
import { changeForeignText } from './foreign-text.ts'

export const MARK = '[redacted]'

/** Anything shorter occurs by chance all over ordinary pages, and replacing it there would leave them unreadable. */
export const SHORTEST_SECRET = 4

const SECRET_NAME =
  /key(?!word|board)|token|secret|passw|auth(?!ors?$)|cookie|credential|session|^(sig|jwt)$|signature/i
const PASSWORD_NAME = /secret|passw/i
const SCHEME = /^(Bearer|Basic|Token) +(?=\S+$)/i
const PLAIN_WORD = /^([A-Za-z][a-z]{0,10}|[A-Z]{1,11})$/
const PLACEHOLDER = /^(none|null|empty|dummy|local|test|token|unused|not-needed|ollama|lm-?studio|vllm)$/i

/** What people give to a server that takes any token. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value)
}

/** Whether the first text is the second with some parts redacted. */
export function hides(redacted: unknown, whole: unknown): boolean {
  if (typeof redacted !== 'string' || typeof whole !== 'string') return false
  return new RegExp(`^${redacted.split(MARK).map(literal).join('.+')}$`, 's').test(whole)
}

/** The values that must not be written anywhere. */
export class Secrets {
  /** Each spelling, and the pattern that finds it. */
  #spellings = new Map<string, string>()
  #pattern: RegExp | undefined
  /** Such as the `client` of `AUTH_MODE=client`, which in a page is far more likely to be the word than the value. */
  #words = new Set<string>()
  #ids: string[] = []

  /** Ids are published, and a run finds its cells by them, so no part of one is guessed to be a secret. */
  spare(ids: string[]): void {
    this.#ids.push(...ids)
  }

  add(value: string): void {
    if (value.length < SHORTEST_SECRET) return
    for (const spelling of spellingsOf(value)) this.#spellings.set(spelling, literal(spelling))
    this.#pattern = undefined
  }

  /** Adds the variables or headers that may be credentials, by their name or by their look. */
  addLikely(values: Record<string, string>): void {
    this.addNamed(values)
    for (const value of Object.values(values)) {
      const random = /\d/.test(value) || (/[a-z]/.test(value) && /[A-Z]/.test(value)) || SECRET_NAME.test(value)
      if (value.length >= 12 && !/\s|^[/.~{-]|:\/\//.test(value) && random) this.#addGuess(value)
    }
  }

  /** Adds the values whose name says that they are credentials, and the credentials that any value holds. */
  addNamed(values: Record<string, string>): void {
    for (const [name, value] of Object.entries(values)) {
      const bare = value.replace(SCHEME, '')
      const isSetting = /^(true|false|none|\d{1,5})$|\{\w+\}/i.test(bare)
      if (!isSetting && (SECRET_NAME.test(name) || bare !== value)) {
        const isSure = PASSWORD_NAME.test(name) || bare !== value
        if (isPlaceholder(bare) || (PLAIN_WORD.test(bare) && !isSure)) this.#addWord(name, bare)
        else this.#addGuess(bare)
      }
      this.#addHeld(name, value)
    }
  }

  /** Finds `--token x`, `--token=x`, `TOKEN=x`, `Authorization: x`, JSON and URLs in a command line. */
  addFromArguments(args: string[]): void {
    for (const [index, arg] of args.entries()) {
      const flag = arg.startsWith('-') ? '' : (/^--?[\w-]+$/.exec(args[index - 1] ?? '')?.[0] ?? '')
      this.addNamed({ [flag]: arg })
    }
  }

  addFromUrl(url: string): void {
    const { username, password, pathname, search, hash } = new URL(url)
    for (const spelling of [password, unescape(password)]) this.add(spelling)
    if (!password) this.addLikely({ user: username })
    for (const [, name = '', written = ''] of `${search}${hash}`.matchAll(/[?&#]([^?&#=]+)=([^&#]+)/g)) {
      // A server may read a plus as itself or as a space.
      for (const value of new Set([written, unescape(written), unescape(written.replaceAll('+', ' '))]))
        this.addNamed({ [name]: value })
    }
    // Some hosted servers put the key in the path. A title made of words is none.
    for (const part of pathname.split('/'))
      if (part.length >= 20 && /\d/.test(part) && !/(^|-)([a-z]+-){3}/.test(part)) this.#addGuess(part)
  }

  redact(text: string): string {
    if (this.#spellings.size === 0) return text
    // One pass, the longest first, so that no secret is half replaced and no mark is taken for a secret.
    this.#pattern ??= new RegExp(
      [...this.#spellings, [MARK, literal(MARK)] as const]
        .sort(([a], [b]) => b.length - a.length)
        .map(([, pattern]) => pattern)
        .join('|'),
      'g',
    )
    return text.replaceAll(this.#pattern, MARK)
  }

  /** For an argument, a variable or an address of a launch, where a plain word is hidden too if it is a whole value. */
  redactLaunch(text: string): string {
    return this.redact(text).replaceAll(/(?<=^|[=\s"])[\w-]+(?=$|[&;"])/g, (word) =>
      this.#words.has(word) ? MARK : word,
    )
  }

  /** JSON with only its foreign text redacted, so that a secret such as `text` or `1234` cannot break its structure. */
  stringify(value: unknown, indent?: number): string {
    if (this.#spellings.size === 0) return JSON.stringify(value, null, indent)
    const data: unknown = JSON.parse(JSON.stringify(value))
    return JSON.stringify(
      changeForeignText(data, (text) => this.redact(text)),
      null,
      indent,
    )
  }

  /** A value may be a URL, JSON, a header, a flag or a list of cookies, with a credential inside. */
  #addHeld(name: string, value: string): void {
    const json = /^\s*[[{]/.test(value) ? parseJson(value) : undefined
    if (json !== undefined) return this.#addFromJson(name, json)
    if (/^Basic +\S+$/i.test(value))
      this.addNamed({ password: /:(.*)/s.exec(Buffer.from(value.slice(6), 'base64').toString())?.[1] ?? '' })
    if (value.includes('://') && /^\S+$/.test(value) && URL.canParse(value)) return this.addFromUrl(value)
    const pairs = value.split(/[;,\n] *(?=[\w.-]+(?:=|: ))| +(?=--[\w-]+=)/)
    for (const pair of pairs) {
      const [, key, held = ''] = /^([\w.-]+)(?:=|:(?!\/\/) *)(.+)$/s.exec(pair) ?? []
      if (key && /cookie/i.test(name)) this.addLikely({ [key]: held })
      else if (key) this.addNamed({ [key]: held })
    }
    if (pairs.length > 1) this.#addFirstPair(value)
  }

  /** The separator of a list may as well be part of a password. */
  #addFirstPair(value: string): void {
    const [, key, held = ''] = /^([\w.-]+)(?:=|: )(.+)$/s.exec(value) ?? []
    if (key && SECRET_NAME.test(key)) this.addNamed({ [key]: held })
  }

  #addFromJson(name: string, json: unknown): void {
    if (typeof json === 'string') this.addNamed({ [name]: json })
    else if (Array.isArray(json)) for (const item of json) this.#addFromJson(name, item)
    else if (isJson(json)) for (const [key, item] of Object.entries(json)) this.#addFromJson(key, item)
  }

  #addWord(name: string, word: string): void {
    if (word.length < SHORTEST_SECRET || this.#isSpared(word)) return
    this.#words.add(word)
    // In a URL, the name beside it shows that it is the value.
    this.#spellings.set(`${name}=${word}`, `(?<=[?&#]${literal(name)}=)${literal(word)}\\b`)
    this.#pattern = undefined
  }

  #addGuess(value: string): void {
    if (!this.#isSpared(value)) this.add(value)
  }

  #isSpared(value: string): boolean {
    return this.#ids.some((id) => id.includes(value))
  }
}

/** Node 22 has no `RegExp.escape`. */
function literal(text: string): string {
  return text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

function spellingsOf(value: string): string[] {
  const escapeJson = (text: string): string => JSON.stringify(text).slice(1, -1)
  const once = escapeJson(value)
  const component = encodeURIComponent(value.toWellFormed())
  const html = value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
  return [
    value,
    once,
    escapeJson(once),
    escapeJson(escapeJson(once)),
    // As PHP and Python write JSON.
    once.replaceAll('/', '\\/'),
    once.replaceAll(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    component,
    component.replaceAll(/%\w\w/g, (code) => code.toLowerCase()),
    encodeURIComponent(component),
    encodeURI(value.toWellFormed()),
    new URLSearchParams({ v: value }).toString().slice('v='.length),
    html,
    html.replaceAll('"', '&quot;'),
    Buffer.from(value).toString('base64').replace(/=+$/, ''),
  ]
}
