import { isJson, type Json, parseJson, stringOf } from '../../base/loose-json.ts'
import type { Calibration } from './calibration.ts'
import { bind, withSwitch } from './guess.ts'
import { type ListedTool, offersOf, type Runner, runnersIn } from './offers.ts'
import { fillIn } from './slots.ts'
import type { LearnedDialect, Step } from './spec.ts'
import { anyOf } from './words.ts'

const LOOKS_UP = anyOf('search list find discover describe')
const READ_ONLY = /\bread.?only\b/i
/** What a catalogue that must be searched is asked for. */
const VERBS =
  'navigate snapshot click type fill select key hover drag upload scroll dialog tab wait screenshot evaluate'

/** Finds the tools that a server describes in a catalogue and runs through another tool, and offers them like the rest. */
export async function learnUnlisted(calibration: Calibration, listed: ListedTool[]): Promise<void> {
  const runners = runnersIn(listed)
  const tools = [...listed]
  const unlisted: NonNullable<LearnedDialect['unlisted']> = {}
  for (const lookUp of runners.length > 0 ? lookUpsOf(calibration) : []) {
    const answers = await calibration.keeps('look up', [lookUp], {}, () => calibration.line.run([lookUp]))
    for (const { entry, ...tool } of answers ? toolsIn(parseJson(calibration.answer.text)) : []) {
      const runner = runnerFor(entry, runners)
      if (!runner || tools.some(({ name }) => name === tool.name)) continue
      tools.push(tool)
      const args = { [runner.nameKey]: tool.name, [runner.argumentsKey]: '{arguments:object}' }
      unlisted[tool.name] = { lookUp, run: { tool: runner.tool.name, args } }
    }
  }
  if (tools.length === listed.length) return
  calibration.offers = offersOf(tools)
  calibration.spec = { ...calibration.spec, unlisted }
}

export function withoutUnused({ unlisted, ...spec }: LearnedDialect): LearnedDialect {
  const said = JSON.stringify(spec)
  const used = Object.entries(unlisted ?? {}).filter(([tool]) => said.includes(`"tool":${JSON.stringify(tool)}`))
  return used.length > 0 ? { ...spec, unlisted: Object.fromEntries(used) } : spec
}

function lookUpsOf(calibration: Calibration): Step[] {
  const catalogue = calibration.offers.find(({ family, name, summary, parameters }) => {
    const actions = parameters.filter(({ isRequired }) => isRequired).flatMap(({ choices }) => choices.slice(0, 1))
    return /\btools?\b/.test(`${family} ${name}`) && LOOKS_UP.test(actions.join(' ') || `${name} ${summary}`)
  })
  if (!catalogue) return []
  const [whole] = bind(catalogue, [], calibration)
  const guess = whole ?? bind(catalogue, ['text'], calibration)[0]
  if (!guess) return []
  const step = withSwitch(guess, /\bschemas?\b/) ?? guess.step
  return whole ? [step] : VERBS.split(' ').map((text) => ({ ...step, args: fillIn(step.args, { text }) }))
}

function toolsIn(value: unknown): (ListedTool & { entry: Json })[] {
  if (Array.isArray(value)) return value.flatMap(toolsIn)
  if (!isJson(value)) return []
  const inputSchema = value.inputSchema ?? value.input_schema ?? value.parameters
  if (typeof value.name !== 'string' || !isJson(inputSchema)) return Object.values(value).flatMap(toolsIn)
  return [{ name: value.name, description: stringOf(value.description ?? value.summary), inputSchema, entry: value }]
}

/** A server may have one runner for tools that only read, and another for the rest. */
function runnerFor(entry: Json, runners: Runner[]): Runner | undefined {
  const onlyReads = /:"read.?only"|"read.?only(hint)?":true/i.test(JSON.stringify(entry))
  return runners.find(({ tool }) => READ_ONLY.test(tool.description ?? '') === onlyReads) ?? runners[0]
}
