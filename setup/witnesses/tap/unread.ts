import { type Json, objectsOf, parseJson } from '../../base/loose-json.ts'
import type { Frame, MessageFrame } from './frames.ts'

const OPENS_A_MESSAGE = /^\s*\[?\s*\{\s*"(jsonrpc|id|method|result|error)"\s*:/
const ANSWER_KEY = /"(result|error)"\s*:/

interface Line {
  frame: MessageFrame
  /** Undefined if it is not JSON. */
  messages: Json[] | undefined
}

/** Says what is wrong with each message that passed the tap and is in no count. Log lines are not messages. */
export function unreadIn(frames: Frame[]): string[] {
  const lines = frames.flatMap((frame) => ('text' in frame && frame.from !== 'stderr' ? [lineOf(frame)] : []))
  const events = frames.filter((frame) => 'event' in frame)
  const sent = (wanted: (message: Json, frame: MessageFrame) => boolean): { key: string; link: string }[] =>
    lines.flatMap(({ frame, messages = [] }) =>
      messages
        .filter((message) => 'id' in message && wanted(message, frame))
        .map((message) => ({ key: keyOf(frame, message), link: linkOf(frame) })),
    )
  const requests = sent((message, { from }) => from === 'client' && 'method' in message)
  const asked = new Set(requests.map(({ key }) => key))
  const answered = new Set(sent((message, { from }) => from === 'server' && isAnswer(message)).map(({ key }) => key))
  const waiting = new Set(requests.filter(({ key }) => !answered.has(key)).map(({ link }) => link))
  const refused = new Set(events.filter(({ event }) => event.kind === 'http-error').map(linkOf))
  const ended = new Set(
    events.filter(({ event }) => event.kind === 'limit' || (event.kind === 'exit' && event.early)).map(linkOf),
  )
  const lastWords = new Map(lines.map(({ frame }) => [linkOf(frame) + frame.from, frame]))

  const problemsOf = ({ frame, messages }: Line): string[] => {
    const { from, text, bytes, exchange } = frame
    const link = linkOf(frame)
    // The body of an HTTP error is whatever the server, or a proxy before it, likes.
    if (from === 'server' && refused.has(link)) return []
    if (messages)
      return from === 'client' ? [] : messages.flatMap((one) => flawOf(one, asked.has(keyOf(frame, one))) ?? [])
    if (frame.cut || (ended.has(link) && lastWords.get(link + from) === frame)) return []
    const inPlaceOfAnswer =
      waiting.has(link) && (exchange !== undefined || (text.includes('"jsonrpc"') && ANSWER_KEY.test(text)))
    const isMessage = from === 'client' ? text.trim() !== '' : OPENS_A_MESSAGE.test(text) || inPlaceOfAnswer
    return isMessage ? [`a message of ${bytes} bytes from the ${from} is not JSON`] : []
  }
  return [
    ...events.flatMap(({ event }) => (event.kind === 'unreadable' ? event.detail : [])),
    ...lines.flatMap(problemsOf),
  ]
}

export function describeUnread(problems: string[]): string {
  return `the tap could not read ${problems.length === 1 ? 'a message' : `${problems.length} messages`}: ${problems[0]}`
}

function flawOf(message: Json, wasAsked: boolean): string | undefined {
  if (!('jsonrpc' in message) || 'method' in message) return undefined
  if (!isAnswer(message)) return 'an answer has neither a result nor an error'
  // An error with no id is how a server says that it could not tell which request it got.
  if (wasAsked || ('error' in message && (message.id ?? null) === null)) return undefined
  return `an answer has the id ${JSON.stringify(message.id)}, which no request had`
}

function lineOf(frame: MessageFrame): Line {
  const value = parseJson(frame.text)
  return { frame, messages: value === undefined ? undefined : objectsOf([value].flat()) }
}

function isAnswer(message: Json): boolean {
  return 'result' in message || 'error' in message
}

function keyOf({ connection }: Frame, { id }: Json): string {
  return JSON.stringify([connection, id])
}

function linkOf({ connection, exchange }: Frame): string {
  return JSON.stringify([connection, exchange])
}
