const MARK = '[redacted]'

/** Anything shorter occurs by chance in ordinary pages, and replacing it there would change what is measured. */
export const SHORTEST_SECRET = 4

const SECRET_NAME = /key|token|secret|passw|auth|cookie|credential|session/i

const PLACEHOLDER = /^(none|null|empty|dummy|local|test|token|unused|not-needed|ollama|lm-?studio|vllm)$/i

/** What people give to a server that takes any token. Redacting such a word would change pages, schemas and model ids. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value)
}

/** The values that must not be written anywhere. */
export class Secrets {
  #spellings: string[] = []
  #ids: string[] = []

  /** Ids are published, and a run finds its cells by them, so no part of one is guessed to be a secret. */
  spare(ids: string[]): void {
    this.#ids.push(...ids)
  }

  add(value: string): void {
    if (value.length < SHORTEST_SECRET) return
    const once = escapeJson(value)
    const form = new URLSearchParams({ v: value }).toString().slice('v='.length)
    const spellings = [
      value,
      once,
      escapeJson(once),
      escapeJson(escapeJson(once)),
      encodeURIComponent(value.toWellFormed()),
      form,
    ]
    this.#spellings = [...new Set([...this.#spellings, ...spellings])].sort((a, b) => b.length - a.length)
  }

  /** Adds the variables or headers that may be credentials, by their name or by their look. */
  addLikely(values: Record<string, string>): void {
    this.addNamed(values)
    for (const bare of Object.values(values).map(withoutScheme)) {
      const random = /\d/.test(bare) || (/[a-z]/.test(bare) && /[A-Z]/.test(bare)) || SECRET_NAME.test(bare)
      if (bare.length >= 12 && !/\s|^[/.~{-]|:\/\//.test(bare) && random) this.#addGuess(bare)
      else if (URL.canParse(bare)) this.addFromUrl(bare)
    }
  }

  /** Adds the values whose name says that they are credentials. */
  addNamed(values: Record<string, string>): void {
    for (const [name, value] of Object.entries(values)) {
      const bare = withoutScheme(value)
      if (SECRET_NAME.test(name) && !/^(true|false|none|\d{1,5})$|\{\w+\}/i.test(bare)) this.#addGuess(bare)
    }
  }

  /** Finds `--token x`, `--token=x`, `TOKEN=x`, `Authorization: x` and URLs in a command line. */
  addFromArguments(args: string[]): void {
    for (const [index, arg] of args.entries()) {
      const flag = /^--?[\w-]+$/.exec(args[index - 1] ?? '')?.[0]
      if (flag && !arg.startsWith('-')) this.addNamed({ [flag]: arg })
      const pair = arg.replace(/^--?[\w-]+=(?=[\w-]+(=|: ))/, '')
      const [, name, value = ''] = /^([\w-]+)(?:=|:(?!\/\/) *)(.*)$/s.exec(pair) ?? []
      if (name) this.addNamed({ [name]: value })
      for (const url of [arg, value]) if (URL.canParse(url)) this.addFromUrl(url)
    }
  }

  addFromUrl(url: string): void {
    const { password, pathname, searchParams } = new URL(url)
    this.add(password)
    this.addNamed(Object.fromEntries(searchParams))
    // Some hosted servers put the key in the path.
    for (const part of pathname.split('/')) if (part.length >= 20 && /\d/.test(part)) this.#addGuess(part)
  }

  redact(text: string): string {
    return this.#spellings.reduce((result, spelling) => result.replaceAll(spelling, MARK), text)
  }

  /** JSON with only its string values redacted, so that a secret such as `1234` cannot break a number or a key. */
  stringify(value: unknown, indent?: number): string {
    if (this.#spellings.length === 0) return JSON.stringify(value, null, indent)
    return JSON.stringify(value, (_key, item: unknown) => (typeof item === 'string' ? this.redact(item) : item), indent)
  }

  #addGuess(value: string): void {
    if (!this.#ids.some((id) => id.includes(value))) this.add(value)
  }
}

function escapeJson(value: string): string {
  return JSON.stringify(value).slice(1, -1)
}

function withoutScheme(value: string): string {
  return value.replace(/^(Bearer|Basic|Token) +/i, '')
}
