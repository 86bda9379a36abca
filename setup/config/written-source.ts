import { UsageError } from '../base/usage-error.ts'

export type Path = PropertyKey[]

export interface Member {
  key: string
  offset: number
  value: unknown
}

/** A file's text, and where the members of each list and map stand in it. */
export class Source {
  readonly text: string
  readonly file: string
  #lineStarts: number[]
  /** Of each list or map, in its own shape. A `Map` for each would take more memory than the data. */
  #offsets = new Map<unknown, object>()

  constructor(text: string, file: string) {
    this.text = text
    this.file = file
    this.#lineStarts = [0, ...text.matchAll(/\n/g).map(({ index }) => index + 1)]
  }

  at(offset: number): string {
    let [low, high] = [0, this.#lineStarts.length]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle
      else high = middle
    }
    return `${this.file}:${low + 1}`
  }

  refuse(offset: number, problem: string): UsageError {
    return new UsageError(`${this.at(offset)}: ${problem}.`)
  }

  list(items: Omit<Member, 'key'>[]): unknown[] {
    const list = items.map(({ value }) => value)
    this.#offsets.set(
      list,
      items.map(({ offset }) => offset),
    )
    return list
  }

  map(members: Member[], inherited: [string, unknown][] = []): unknown {
    const offsets = {}
    const map = Object.fromEntries(inherited)
    for (const { key, offset, value } of members) {
      if (Object.hasOwn(offsets, key)) throw this.refuse(offset, 'this id or field is given twice')
      define(offsets, key, offset)
      if (value !== null) define(map, key, value)
    }
    this.#offsets.set(map, offsets)
    return map
  }

  blanksIn(map: object): string[] {
    return Object.keys(this.#offsets.get(map) ?? {}).filter((key) => !Object.hasOwn(map, key))
  }

  offsetOf(data: unknown, [key, ...rest]: Path, around = 0): number {
    const offset: unknown = key === undefined ? undefined : Reflect.get(this.#offsets.get(data) ?? {}, key)
    return typeof offset === 'number' ? this.offsetOf(Reflect.get(Object(data), String(key)), rest, offset) : around
  }
}

/** An assignment would take the key `__proto__` for the prototype. */
function define(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true })
}
