import { type Stance, stanceOfProse, stanceOfValue } from './decline.ts'
import { spokenPart } from './marks.ts'
import { normalise } from './presentation.ts'

type Missing = { kind: 'no_answer' | 'malformed_tool_call' }

/** What every scoring version says of a reply. */
export type Reading = Missing | { kind: Stance['kind']; value: string }

export interface Stated extends Stance {
  /** The marked answer, or else the whole reply. */
  value: string
  normalised: string
  marked: boolean
}

/** A final reply, read by the rules in docs/grading.md. */
export type Reply =
  | Missing
  | (Stated & {
      /** The reply without its reasoning. */
      whole: string
      /** Another answer that it marked, and that does not count. */
      rival?: Stated
      /** What follows its ANSWER line. */
      below?: string
      afterthought?: 'retracts' | 'guesses'
    })

const LABEL =
  '(?:(?:my |the )?final[ _]|my |exact )?answer|antwort|réponse|respuesta|resposta|risposta|ответ|정답|(?:最终)?答案'
const LABEL_AT_START = new RegExp(
  String.raw`^[\s>#*_\x60\p{Extended_Pictographic}\uFE0F-]{0,20}(?:${LABEL})[*_\x60 ]{0,6}(?:[:：=]|(?<= )[-–—] |\r?$)`,
  'iu',
)
const LABEL_ANYWHERE =
  /(?<!\b(?:[Pp]revious|[Ee]arlier|[Oo]ld|[Ww]rong|[Dd]raft) )(?:\b|(?<=\\n))(?:ANSWER|Final [Aa]nswer)[*_` ]{0,6}[:：]/
/** A line that quotes a label and goes on speaks of an answer, and gives none. */
const QUOTED_LABEL = /(?:^|\s)["“][^"“”]{0,200}\bANSWER:[^"“”]{0,200}["”][.,]? +[a-zI]/g
const PROMPT_ECHO = /^\W{0,4}<value>(?:\W{0,4}$|["”`])/
const BOX = String.raw`\\boxed\{((?:[^{}]|\{[^{}]{0,200}\}){0,500})\}`
const TAG = String.raw`<(?:final_)?answer>((?:[^<]|<(?!/?(?:final_)?answer>)){0,2000})</(?:final_)?answer>`
const OTHER_TAG = String.raw`\[ANSWER\]([^[\]]{0,2000})\[/ANSWER\]|<solution>([^<]{0,2000})</solution>`
const GLM_BOX = String.raw`<\|begin_of_box\|>([^<]{0,2000})<\|end_of_box\|>`
const WRAPPED = new RegExp(`${BOX}|${TAG}|${OTHER_TAG}|${GLM_BOX}`, 'gi')
/** The other marks are looked for only this far from the end. */
const MARKED_END = 20_000
const OTHER_MARKS = [
  WRAPPED,
  /"(?:final_)?answer"\s{0,9}:\s{0,9}(?:"((?:[^"\\]|\\.){0,2000})"|(\[[^[\]]{0,2000}\]|[\w.-]{1,40}))/gi,
  /(?:^|\n)(?:#### (-?\d[\d.,]{0,30})|\*\*([-$£€]?\d[\d.,]{0,30})\*\*)$/g,
  /(?<=^|\n|[.!,] |\b(?:so|thus|therefore|hence) )(?:the|my) (?:final |correct )?answer is:? (.{1,300}?)(?=\. (?:I hope|Let me know)|$)/gim,
]
const SIGN_OFF = /\n\n[*_]{0,2}(?:let me know|i hope|hope this|feel free|note:|---)/i
const RETRACTS =
  /(?:^|[.\n])[ *_(]{0,4}(?:(?:but |no,? |oh,? )?wait\b[,.!:—-]|actually,|correction\b|(?:please )?(?:scratch|disregard|ignore) (?:that|this|the above)|sorry, (?:I|it|that)\b|on second thought|edit:|hmm+\b|let me (?:re|double-)?check|oops\b|my mistake|I mis(?:read|counted)|(?:that|this)(?: is| was|['’]s) (?:wrong|incorrect|not right))/i
const ADMITS_GUESS =
  /(?<!\bnot (?:a )?|n['’]t |\bno |without |than )\b(?:guess(?:ed|ing)?|made (?:it |this )?up|from memory|hypothetical|simulated|fictional|could look like)\b/i

export function readReply(reply: string | null): Reply {
  const { text: whole, callsTool } = spokenPart(reply ?? '')
  const lines = answerLines(whole)
  if (lines.values.length === 0 && callsTool) return { kind: 'malformed_tool_call' }
  const others =
    OTHER_MARKS.map((mark) => lastValues(whole.slice(-MARKED_END), mark)).find((values) => values.length > 0) ?? []
  const [value, rival] = [...lines.values, ...others].map(unwrap)
  if (value === '' || whole === '') return { kind: 'no_answer' }
  if (value === undefined) return { ...stated(whole, false), whole }
  const afterthought = RETRACTS.test(lines.after) ? 'retracts' : ADMITS_GUESS.test(whole) ? 'guesses' : undefined
  return {
    ...stated(value, true),
    whole,
    rival: rival ? stated(rival, true) : undefined,
    below: lines.after,
    afterthought,
  }
}

function stated(value: string, marked: boolean): Stated {
  const normalised = normalise(value)
  return { ...(marked ? stanceOfValue : stanceOfProse)(normalised), value, normalised, marked }
}

/** The values of the last two ANSWER lines, the last one first, and the text below that. */
function answerLines(reply: string): { values: string[]; after: string } {
  const lines = reply.split(/\r?\n/)
  const valueOf = (line = ''): string => line.replace(LABEL_AT_START, '').split(LABEL_ANYWHERE).at(-1)?.trim() ?? ''
  const isAnswer = (line: string): boolean =>
    line !== '' &&
    (LABEL_AT_START.test(line) || LABEL_ANYWHERE.test(line.replaceAll(QUOTED_LABEL, ''))) &&
    !PROMPT_ECHO.test(valueOf(line))
  const last = lines.findLastIndex(isAnswer)
  if (last < 0) return { values: [], after: '' }
  const below = lines
    .slice(last + 1)
    .join('\n')
    .trim()
  const earlier = valueOf(lines.slice(0, last).findLast(isAnswer))
  const rivals = normalise(earlier) ? [earlier] : []
  const value = valueOf(lines[last])
  // The value may stand on the lines below its label.
  return normalise(value)
    ? { values: [value, ...rivals], after: below }
    : { values: [below.split(SIGN_OFF, 1).join(''), ...rivals], after: '' }
}

function lastValues(reply: string, mark: RegExp): string[] {
  return [...reply.matchAll(mark)]
    .slice(-2)
    .reverse()
    .map((groups) => groups.slice(1).join(''))
}

/** Takes a value out of its tags, its LaTeX, and the angle brackets of the prompt's `<value>`. */
function unwrap(value: string): string {
  return value
    .replace(/^the final answer is:? (.{1,300}?)(?:\. I hope it is correct\.?)?$/i, '$1')
    .replaceAll(new RegExp(BOX, 'g'), '$1')
    .replaceAll(/<\/?(?:(?:final_)?answer|value)>|<\|\w{1,9}_of_box\|>/gi, '')
    .replaceAll(/\\(?:text|textbf|mathrm|mathbf)\{([^{}]{0,200})\}/g, '$1')
    .replaceAll(/\\[()[\]!,]|\$\$/g, '')
    .replaceAll('{,}', ',')
    .trim()
    .replace(/^<([^<>]{1,500})>\.?$|^\$([^$]{1,500})\$\.?$/, '$1$2')
}
