import { isJson, parseJson } from '../base/loose-json.ts'
import { messageOf } from '../base/usage-error.ts'
import type { SavedLogin } from '../stacks/saved-login.ts'
import type { CheckEntry, RequestEntry } from './request-entry.ts'

const LONGEST_QUOTE = 200

interface Answer {
  status: number
  text: string
  /** Names the request and its status, to start a sentence with. */
  said: string
}

function loginHint(status: number): string {
  return status === 401 || status === 403
    ? '. Give a current login with --storage-state, or the request its headers'
    : ''
}

export async function sendReset(entry: RequestEntry, login: SavedLogin | undefined): Promise<void> {
  const { status, said } = await send({ method: 'POST', ...entry }, login)
  if (status >= 300) throw new Error(`${said}, so nothing was reset${loginHint(status)}`)
}

/** True, or what was wrong. It throws if the response says nothing of the task, which is then nobody's failure. */
export async function sendCheck(entry: CheckEntry, login: SavedLogin | undefined): Promise<true | string> {
  const { contains, lacks, json } = entry
  const { status, text, said } = await send(entry, login)
  const isExpected = entry.status === undefined ? status < 300 : status === Number(entry.status)
  if (!isExpected && status >= 300 && status !== 404 && status !== 410)
    throw new Error(`${said}, so nothing was checked${loginHint(status)}`)
  if (!isExpected) return `${said}, and not ${entry.status ?? 200}`

  const data = parseJson(text)
  // JSON may spell a slash or an accent as an escape.
  const has = (part: string | number): boolean =>
    [text, JSON.stringify(data) ?? ''].some((body) => body.toLowerCase().includes(String(part).toLowerCase()))
  if (contains !== undefined && !has(contains)) return `${said} without "${contains}"`
  if (lacks !== undefined && has(lacks)) return `${said} with "${lacks}"`
  if (!json) return true
  if (data === undefined) throw new Error(`${said} with no JSON, so nothing was checked`)
  const difference = differenceOf(json, data, 'json')
  return difference ? `${said}, where ${difference}` : true
}

/** A file gives every value as text, so `17` stands for the number and for the string. */
function differenceOf(wanted: unknown, got: unknown, path: string): string | undefined {
  const first = (parts: object, within: object): string | undefined =>
    Object.entries(parts)
      .map(([key, part]) => differenceOf(part, Reflect.get(within, key), `${path}.${key}`))
      .find(Boolean)
  if (isJson(wanted) && isJson(got)) return first(wanted, got)
  if (Array.isArray(wanted) && Array.isArray(got))
    return got.length === wanted.length
      ? first(wanted, got)
      : `${path} has a length of ${got.length}, not ${wanted.length}`
  const isSpelt =
    typeof wanted === 'string' &&
    (typeof got === 'number'
      ? wanted.trim() !== '' && Number(wanted) === got
      : typeof got === 'boolean' && wanted.toLowerCase() === String(got))
  if (wanted === got || isSpelt) return undefined
  return `${path} is ${got === undefined ? 'missing' : quoted(got)}, not ${quoted(wanted)}`
}

function quoted(value: unknown): string {
  const json = JSON.stringify(value)
  return json.length > LONGEST_QUOTE ? `a value of ${json.length} characters` : json
}

/** With the cookies of the saved login, as a browser would send them. */
async function send(
  { url, method = 'GET', headers = {}, body }: RequestEntry,
  login: SavedLogin | undefined,
): Promise<Answer> {
  const { request } = await import('playwright')
  const context = await request.newContext({ storageState: login, timeout: 0 })
  const asked = `${method.toUpperCase()} ${url}`
  const type = parseJson(body ?? '') === undefined ? 'application/x-www-form-urlencoded' : 'application/json'
  const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value] as const)
  try {
    const response = await context.fetch(url, {
      method,
      data: body,
      headers: { ...(body !== undefined && { 'content-type': type }), ...Object.fromEntries(named) },
    })
    const [status, end] = [response.status(), response.url()]
    const moved = new URL(end).pathname === new URL(url).pathname ? '' : ` from ${end}`
    return { status, text: await response.text(), said: `${asked} answered ${status}${moved}` }
  } catch (error) {
    // Playwright's further lines list the request's headers.
    const [cause] = messageOf(error)
      .replace(/^\w+\.fetch: /, '')
      .split('\n')
    throw new Error(`${asked} got no answer: ${cause}`, { cause: error })
  } finally {
    await context.dispose()
  }
}
