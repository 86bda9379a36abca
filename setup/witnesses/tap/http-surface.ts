/** Takes an answer's bytes as they come, and gives those that can be passed on. */
export interface BodyFilter {
  take(bytes: Buffer): Buffer
  end(): Buffer
}

/** Gives a message's replacement, if it has one. */
type Change = (text: string) => string | undefined

const END_OF_EVENT = /(?<=\r\n\r\n|\n\n|\r\r)/
const DATA_LINE = /^data: ?(.*)(?:\r\n|\n|\r)/gm

/** A stream is held back only to the end of each event, as a server may wait for the answer to a ping in it. */
export function filterFor(contentType: string | undefined, change: Change): BodyFilter {
  const isStream = contentType?.startsWith('text/event-stream')
  // In Latin-1 each byte is one character, so what is not changed leaves as it came.
  let held = ''
  const changed = (bytes: string): string | undefined => {
    const text = change(Buffer.from(bytes, 'latin1').toString())
    return text && Buffer.from(text).toString('latin1')
  }
  const changedEvent = (event: string): string => {
    const data = changed(Array.from(event.matchAll(DATA_LINE), ([, line]) => line).join('\n'))
    return data
      ? `${event
          .replaceAll(DATA_LINE, '')
          .replace(/[\r\n]*$/, '\n')
          .trimStart()}data: ${data}\n\n`
      : event
  }
  return {
    take(bytes) {
      held += bytes.toString('latin1')
      if (!isStream) return Buffer.alloc(0)
      // The mark keeps an event that ends the text from being taken for an unfinished one.
      const events = `${held}.`.split(END_OF_EVENT)
      held = events.pop()?.slice(0, -1) ?? ''
      return Buffer.from(events.map(changedEvent).join(''), 'latin1')
    },
    end: () => Buffer.from((isStream ? undefined : changed(held)) ?? held, 'latin1'),
  }
}
