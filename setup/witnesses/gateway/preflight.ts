import { randomInt } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { deadlineIn } from '../../base/clock.ts'
import { type Json, objectsOf, stringOf } from '../../base/loose-json.ts'
import { messageOf } from '../../base/usage-error.ts'
import { adjust, adjustmentFor } from './adjustments.ts'
import type { Model, ModelRequest } from './endpoint.ts'
import { NO_CREDIT, passes, retryAfterMs, stopFor } from './failure.ts'
import { emptyReply, type Reply, type Sample } from './protocols/protocol.ts'
import { readStream } from './stream.ts'

/** An agent's first request, as the gateway would pass it on. */
export type Opening = Omit<ModelRequest, 'signal'>

export interface Settlement {
  /** The ids of the adjustments that the server needs. */
  changes: string[]
  /** Why no cell could succeed, with the fix where one is known. */
  problem: string | null
  /** What the user should know. Each completes "The server …". */
  cautions: string[]
}

const TRIES_WHILE_BUSY = 3
const LONGEST_WAIT_MS = 10_000
/** A black square of 512 pixels. */
const IMAGE =
  'iVBORw0KGgoAAAANSUhEUgAAAgAAAAIAAQAAAADcA+lXAAAANklEQVR42u3BAQEAAACCIP+vbkhAAQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB8G4IAAAFjdVCkAAAAAElFTkSuQmCC'
/** Models count 64 tokens or more for that image. The message around it, or a remark in its place, counts under 30. */
const FEWEST_IMAGE_TOKENS = 40
/** The tool's description alone has more than twice as many tokens. */
const FEWEST_TOKENS = 100
/** The sample's call was made by no model, so it lacks the reasoning that some servers check. A cell's calls have it. */
const MADE_UP_CALL = /signature|reasoning_content|redacted_thinking|thinking block|'reasoning' item/i

const FIXES: [RegExp, string][] = [
  [NO_CREDIT, 'Add credit to the account.'],
  [
    /auto-tool-choice|tool-call-parser/,
    'Start vLLM with --enable-auto-tool-choice and the --tool-call-parser of this model.',
  ],
  [/--jinja/, 'Start llama-server with --jinja.'],
  [/max_(\w+_)?tokens|maximum context/, 'Set AGENTIC_MAX_OUTPUT_TOKENS to a limit that the model allows.'],
  [/support (tool|function)|tools?\b.{0,30}(not |un)supported/i, 'Choose a model that can call tools.'],
]

/** Sends what a cell will: the agent's own fields with a tool, and then with a result that holds an image. */
export async function settle(model: Model, opening: Opening, seconds: number): Promise<Settlement> {
  const preflight = new Preflight(model, opening, seconds)
  const problem = await preflight.run()
  return { changes: preflight.changes.toSorted(), problem, cautions: preflight.cautions }
}

class Preflight {
  changes: string[] = []
  readonly cautions: string[] = []
  #model: Model
  #opening: Opening
  #seconds: number

  constructor(model: Model, opening: Opening, seconds: number) {
    this.#model = model
    this.#opening = opening
    this.#seconds = seconds
  }

  async run(): Promise<string | null> {
    const refusal = await this.#settle({ result: false })
    if (refusal && passes(stopFor(refusal).reason)) {
      this.cautions.push(`was too busy to be checked (${refusal})`)
      return null
    }
    if (refusal) return withFix(`it refuses a request with a tool (${refusal}).`)
    // A chat template with no place for tools drops them without a word, and only the count of tokens shows it.
    const withTool = await this.#count({ result: false })
    if (withTool > 0 && withTool < FEWEST_TOKENS)
      return 'it leaves the tools out of the prompt, so the model could call none. Give it a chat template that shows tools, or choose a model that has one.'

    const ofImage = await this.#settle({ result: true, image: IMAGE })
    if (!ofImage && (await this.#dropsImages(withTool)))
      this.cautions.push(
        'accepts an image but counts no tokens for it, so the model probably sees no screenshot. For tasks that need one, choose a server and a model that take images',
      )
    if (!ofImage || MADE_UP_CALL.test(ofImage) || passes(stopFor(ofImage).reason)) return null
    const ofResult = await this.#settle({ result: true })
    if (ofResult && !MADE_UP_CALL.test(ofResult) && !passes(stopFor(ofResult).reason))
      return withFix(`it refuses a tool's result (${ofResult}).`)
    this.cautions.push(`takes no image in a result, so a cell ends at its first screenshot (${ofImage})`)
    return null
  }

  /** Adjusts the request for as long as the server says what it minds. Gives the complaint that is left. */
  async #settle(sample: Pick<Sample, 'result' | 'image'>): Promise<string | null> {
    for (;;) {
      const body = this.#request(sample)
      const { error } = await this.#ask(body, 'first output')
      const isAboutFields = error && !passes(stopFor(error).reason) && !(sample.result && MADE_UP_CALL.test(error))
      const change = isAboutFields && adjustmentFor(error, body)
      if (!change) return error
      // Thinking may have been given up for the sake of this temperature alone.
      if (change === 'no_temperature') this.changes = this.changes.filter((id) => id !== 'no_thinking')
      this.changes.push(change)
    }
  }

  async #dropsImages(withTool: number): Promise<boolean> {
    const withResult = withTool > 0 ? await this.#count({ result: true }) : 0
    // A count that does not grow with the conversation proves nothing.
    if (withResult <= withTool) return false
    const withImage = await this.#count({ result: true, image: IMAGE })
    return withImage > withTool && withImage - withResult < FEWEST_IMAGE_TOKENS
  }

  /** The tokens that the server says it read, or 0. */
  async #count(sample: Pick<Sample, 'result' | 'image'>): Promise<number> {
    const { protocol } = this.#opening
    const { thinking: _thinking, ...fields } = this.#request(sample)
    const { usage } = await this.#ask(adjust({ ...fields, [protocol.outputLimit]: 16 }, this.changes), 'end')
    return usage ? usage.input + usage.cached : 0
  }

  #request(sample: Pick<Sample, 'result' | 'image'>): Json {
    const { protocol, body } = this.#opening
    // An agent's own prompt is long, and a local model would read it for minutes.
    const { system: _system, instructions: _instructions, ...fields } = body
    const tool = {
      name: 'look',
      // Never the same twice, as some servers leave what they had cached out of their count. Always as many tokens.
      description: `${randomInt(1e11, 1e12)}. ${'Shows the page that is open in the browser. '.repeat(22)}`,
      parameters: { type: 'object', properties: { url: { type: 'string' } }, required: ['url'] },
    }
    const own = protocol.sample({ ...sample, tool })
    return adjust({ ...fields, ...own, tools: [...objectsOf(body.tools), ...objectsOf(own.tools)] }, this.changes)
  }

  async #ask(body: Json, until: 'first output' | 'end', tries = 1): Promise<Reply> {
    const { protocol, headers } = this.#opening
    const [late, heard, reply] = [deadlineIn(this.#seconds), new AbortController(), emptyReply()]
    let told: number | null = null
    try {
      const response = await this.#model({ protocol, body, headers, signal: AbortSignal.any([late, heard.signal]) })
      await readStream(protocol, response, reply, (events) => {
        // Not the first event: an error may follow that.
        const writes = events.some(({ json }) => stringOf(json?.type).endsWith('delta'))
        if (until === 'first output' && (writes || reply.text || reply.reasoning || reply.calls.length > 0))
          heard.abort()
      })
      told = retryAfterMs(response.headers, reply.error ?? '')
    } catch (error) {
      reply.error = late.aborted ? `no answer within ${this.#seconds} s` : messageOf(error)
    }
    if (heard.signal.aborted) return { ...reply, error: null }
    const wait = told ?? 1000 * tries
    if (!reply.error || !passes(stopFor(reply.error).reason) || tries === TRIES_WHILE_BUSY || wait > LONGEST_WAIT_MS)
      return reply
    await sleep(wait)
    return this.#ask(body, until, tries + 1)
  }
}

function withFix(problem: string): string {
  const fix = FIXES.find(([cue]) => cue.test(problem))?.[1]
  return fix ? `${problem} ${fix}` : problem
}
