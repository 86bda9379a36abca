import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import type { Session } from '../dialect.ts'
import { SEALED } from '../readers/page-script.ts'
import { ToolFailure, Unsupported } from '../session.ts'
import type { Slots } from './slots.ts'
import { type Binding, isAssisted, type LearnedDialect, type Move } from './spec.ts'

/** The server may well be able to do this, and we did not find out how. */
class NotLearned extends Unsupported {}

const BAD_CALL =
  /-32602|invalid (arg|param|input|type|selector)|validation|is required|missing (required|field|param)|unknown (field|param|arg)|not a valid selector|while parsing/i
const NEVER_DRAWN = /<script\b.*?<\/script>|<input\b[^<>]*type=\\?["']hidden[^<>]*>/gs
/** A custom element with nothing in it, as markup shows one whose content is in a shadow root. */
export const HOLLOW = /<([a-z]\w*-[\w-]+)(?: [^<>]*)?><\\?\/\1>/
/** Our selector found the input, which pages often hide, and the server would not use it. */
const HIDDEN_FILE_INPUT = /\bhidden <input\b[^<>]*type="file"/
const CHORD = /\w\+\w/
const TAKES_CHORDS = /\w ?\+ ?\w|combin|combo|chord|modifier|shortcut|hotkey/i
const LOST_SERVER = /connection closed|not connected|aborted|target (closed|crashed)/i

/** A session that is told when we do something in a way that may go wrong unseen. */
export interface WatchedSession extends Session {
  onMakeshift?(how: string): void
  onAct?(binding: Binding, slots: Slots): void
}

export function lackOf({ unlearned, cramped }: LearnedDialect, move: Move, what: string = move): Unsupported {
  const hint = cramped ? `. Its browser's window is only ${cramped}, so give it a viewport in its config` : ''
  return unlearned.includes(move)
    ? new NotLearned(`wirebench could not learn how to ${what} with this stack's tools${hint}`)
    : new Unsupported(`the stack has no way to ${what}`)
}

/** Listens to a session, so as to say afterwards whether a playbook was stopped by our learning or by the stack. */
export class Blame {
  readonly session: WatchedSession
  /** The first thing that we did in a way which may go wrong unseen. */
  makeshift: string | undefined
  #spec: LearnedDialect
  #answers: string[] = []
  #lastAct: { binding: Binding; slots: Slots; hasFailed?: boolean } | undefined
  #lastFailure: { error: unknown; tool: string } | undefined

  constructor(spec: LearnedDialect, session: Session) {
    this.#spec = spec
    this.session = {
      ...session,
      onMakeshift: (how) => void (this.makeshift ??= how),
      onAct: (binding, slots) => void (this.#lastAct = { binding, slots }),
      call: async (tool, args) => {
        try {
          const answer = await session.call(tool, args)
          this.#answers.push(answer.text.replaceAll(NEVER_DRAWN, ''))
          return answer
        } catch (error) {
          this.#lastFailure = { error, tool }
          if (this.#lastAct) this.#lastAct.hasFailed = true
          throw error
        }
      },
    }
  }

  isOurs(error: Stuck | Unsupported): boolean {
    const failure = this.#lastFailure?.error === error ? this.#lastFailure : undefined
    if (error instanceof ToolFailure) return this.#isOurCall(error, failure?.tool)
    // The agent between us and the stack refused the call or cut its answer.
    if (failure) return false
    if (!(error instanceof Stuck)) return error instanceof NotLearned
    if (this.#spec.unlearned.includes('enterFrame') && this.#wasShown(/\biframe\b/i)) return true
    // With no click, we may not have found the way in which the server means a page to be read either.
    if (this.#spec.unlearned.includes('click')) return true
    if (this.makeshift) return true
    if (error.isBotched || (error.wanted === undefined && this.#hasJustDragged())) return false
    // Markup leaves out shadow roots, and it was our choice among the server's looks.
    const wasHollow = this.#hasOtherLooks() && this.#answers.some((answer) => HOLLOW.test(answer))
    // What we left out of a page, the server never had a chance to show, unless no script or selector could reach it.
    const mayBeLeftOut = (wasHollow || isAssisted(this.#spec)) && !this.#wasShown(SEALED)
    return error.wanted === undefined || mayBeLeftOut || this.#wasShown(error.wanted)
  }

  #hasJustDragged(): boolean {
    const act = this.#lastAct
    return act !== undefined && act.binding === this.#spec.moves.drag && !act.hasFailed
  }

  /** Its tool for keys speaks only of single keys, so there is no other spelling that we could have tried. */
  #lacksChords(tool: string | undefined): boolean {
    const listed = this.session.tools?.find(({ name }) => name === tool)
    const act = this.#lastAct
    if (!listed || !act || act.binding !== this.#spec.moves.press || act.binding.steps[0]?.tool !== tool) return false
    return CHORD.test(String(act.slots.key)) && !TAKES_CHORDS.test(JSON.stringify(listed))
  }

  #hasOtherLooks(): boolean {
    const { looks, otherReads, moves } = this.#spec
    return looks.read?.reader === 'html' && (Object.keys(otherReads).length > 0 || moves.evaluate !== undefined)
  }

  #isOurCall({ text }: ToolFailure, tool: string | undefined): boolean {
    if (BAD_CALL.test(text)) return true
    if (HIDDEN_FILE_INPUT.test(text) || this.#lacksChords(tool)) return false
    const { start, moves, address } = this.#spec
    const takesNoElement = [...start, ...(moves.open?.steps ?? [])].some((step) => step.tool === tool)
    // A reference is the server's own word for an element. A selector is ours, and may be what failed.
    return !takesNoElement && !LOST_SERVER.test(text) && address !== 'ref' && address !== 'index'
  }

  #wasShown(wanted: string | RegExp): boolean {
    return this.#answers.some((answer) => {
      const bare = answer.replaceAll(/<[^<>]*>|\\[nt]|[\\"*]/g, ' ').replaceAll(/\s+/g, ' ')
      if (typeof wanted === 'string') return [answer, bare].some((text) => text.includes(wanted))
      // The pattern was meant for one line of a page, with none of a format's marks around it.
      const loose = new RegExp(wanted.source.replaceAll(/^\^|(?<!\\)\$$/g, ''), wanted.flags)
      const opening = /^[\w :,'-]{6,}(?![*?{])/.exec(loose.source)?.[0].trim()
      return [answer, bare].some((text) => text.search(loose) >= 0 || (opening && text.includes(opening)))
    })
  }
}
