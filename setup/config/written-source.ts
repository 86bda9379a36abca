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
  #offsets = new Map<unknown, number[] | Map<string, number>>()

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
    const offsets = new Map<string, number>()
    for (const { key, offset } of members) {
      if (offsets.has(key)) throw this.refuse(offset, 'this id or field is given twice')
      offsets.set(key, offset)
    }
    const own = members.filter(({ value }) => value !== null).map(({ key, value }) => [key, value] as const)
    const map = Object.fromEntries([...inherited, ...own])
    this.#offsets.set(map, offsets)
    return map
  }

  offsetOf(data: unknown, [key, ...rest]: Path, around = 0): number {
    const offsets = key === undefined ? undefined : this.#offsets.get(data)
    const offset = Array.isArray(offsets) ? offsets[Number(key)] : offsets?.get(String(key))
    return offset === undefined ? around : this.offsetOf(Reflect.get(Object(data), String(key)), rest, offset)
  }
}
