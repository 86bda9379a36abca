import { isJson, type Json, parseJson } from './loose-json.ts'

type Change = (text: string) => string

/** Below these keys a stack, a page or a model chooses the shape too, so nothing there is taken for ours. */
const FOREIGN_DATA =
  /^(structured_?content|tool_use_result|arguments|input|(input|output)_?schema|parameters|serverInfo|_meta|data|fields|seen|env|headers)$/i

/** Even a single word under these keys is somebody's text. */
const FOREIGN_TEXT =
  /^(text|content|output|result|reply|value|message|detail|error|failure|prompt|description|title|(server_)?instructions|code|shown|contains_\w+)$/

/** What a run is found, joined and checked by. */
const OWN_KEY =
  /^(id|run_id|blocks|stack|agent|model|browser|tasks?|family|versions?|chromium|machine|wirebench|prompt_template|baseline_prompt|connection|exchange|jsonrpc|method|protocolVersion|mimeType|media_type|\w*sha256|\w+_at)$/

/** The values of every enum, ours and the protocols', and the names of tools. */
const OWN_WORD = /^[a-z][a-z_/-]{0,40}$/

const IMAGE_KEY = /^(data|blob|image_url|url)$/
const IMAGE = /^(data:[\w/+.-]+;base64,)?(iVBORw0KGg|\/9j\/|UklGR|R0lGOD)[\w+/=]*$/

/** Changes what others wrote in a plan or in evidence, and leaves its keys, enums, ids, framing and images as they are. */
export function changeForeignText(value: unknown, change: Change, key = '', foreign = false): unknown {
  if (typeof value === 'string') {
    const isOwn = !foreign && (OWN_KEY.test(key) || (OWN_WORD.test(value) && key !== '' && !FOREIGN_TEXT.test(key)))
    return isOwn || (IMAGE_KEY.test(key) && IMAGE.test(value)) ? value : change(value)
  }
  if (Array.isArray(value)) return value.map((item) => changeForeignText(item, change, key, foreign))
  if (!isJson(value) || (!foreign && /^(versions|machine|wirebench)$/.test(key))) return value
  const inData = foreign || FOREIGN_DATA.test(key)
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [
      // A short key is a word of some schema, also where it happens to be a secret.
      inData && name.length >= 12 ? change(name) : name,
      !inData && name === 'text' && isFrame(value)
        ? changeMessage(value.text, change)
        : changeForeignText(item, change, name, inData),
    ]),
  )
}

function isFrame(value: Json): value is Json & { text: string } {
  return typeof value.text === 'string' && (value.from === 'client' || value.from === 'server')
}

/** A message in which nothing changes keeps its bytes. */
function changeMessage(text: string, change: Change): string {
  const message = parseJson(text)
  if (![message].flat().every((one) => isJson(one) && 'jsonrpc' in one)) return change(text)
  const changed = JSON.stringify(changeForeignText(message, change))
  return changed === JSON.stringify(message) ? text : changed
}
