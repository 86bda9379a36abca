import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { ON_PAGE } from '../../../fixtures/sites/calibration/page.ts'
import type { FieldEntry } from '../dialect.ts'
import type { Calibration } from './calibration.ts'
import { bind, guesses, offersFor, type Slot, withSwitch } from './guess.ts'
import { showsPage } from './shows.ts'
import { renamed } from './slots.ts'
import type { Binding, Step } from './spec.ts'
import { anyOf, type Meaning, MEANINGS } from './words.ts'

const TUNE = 'la'
const DAY = '2031-04-17'

/** Each kind of field, with the words that a batch tool may have for it. */
const KINDS = {
  textbox: anyOf('textbox text input'),
  checkbox: anyOf('checkbox check'),
  radio: anyOf('radio'),
  combobox: anyOf('combobox select dropdown'),
  slider: anyOf('slider range'),
}

const FIELDS = {
  text: { name: ON_PAGE.field, value: TUNE, effect: `melody=${TUNE}` },
  check: { name: ON_PAGE.checkbox, value: true, effect: 'muted=true' },
  uncheck: { name: ON_PAGE.checkedBox, value: false, effect: 'damped=false' },
  select: { name: ON_PAGE.select, value: ON_PAGE.option, effect: `clef=${ON_PAGE.optionValue}` },
}

/** Learns to fill a form: in one call as far as the server can, and field by field for the rest. */
export async function learnFields(calibration: Calibration): Promise<void> {
  const { offers } = calibration
  const stepsOf = (meaning: Meaning, slots: Slot[]): Step[] =>
    guesses(meaning, slots, calibration)
      .slice(0, 2)
      .map(({ step }) => step)
  const alone = (step: Step): Binding => ({ steps: [step] })
  const sets = (field: keyof typeof FIELDS) => async (): Promise<Partial<Binding>> => {
    await fillWith(calibration, [field])
    const shows = showsPage(calibration)
    await sawFilled(calibration, FIELDS[field].effect)
    return shows
  }
  await calibration.learn('fillForm', batchesOf(calibration), () => tryBatch(calibration))
  const batched = calibration.spec.moves.fillForm?.kinds ?? {}
  const fills = stepsOf(MEANINGS.fill, ['target', 'text'])
  const click = plainClick(calibration)

  if (!batched.textbox) {
    const focused =
      click.length > 0 ? stepsOf(MEANINGS.fill, ['text']).map((step) => ({ steps: [...click, step] })) : []
    const bindings = [...fills.map(alone), ...focused]
    const clearing = guesses(MEANINGS.fill, ['target', 'text'], calibration)
      .flatMap((guess) => withSwitch(guess, MEANINGS.clear.is) ?? [])
      .map(alone)
    const clears = stepsOf(MEANINGS.clear, ['target'])
    const cleared = clears.flatMap((clear) => fills.slice(0, 1).map((step) => ({ steps: [clear, step] })))
    const replaces = await calibration.learn('fill', [...fills.map(alone), ...clearing, ...cleared], sets('text'))
    if (!replaces) {
      await calibration.learn('fill', bindings, async () => {
        const node = await calibration.find(ON_PAGE.emptyField)
        await calibration.verbs.fill?.([{ node, value: TUNE, isSelect: false }])
        await calibration.saw(`refrain=${TUNE}`)
        calibration.isAtBench = false
        return { appends: true }
      })
    }
    // With such tools, an agent might find a way to empty the field first.
    const mayEmpty = [...clearing, ...clears, ...offersFor(MEANINGS.press, offers)].length > 0
    if (calibration.spec.moves.fill?.appends && mayEmpty) calibration.spec.unlearned.push('fill')
    calibration.doubt('fill', offersFor(MEANINGS.fill, offers))
  }
  await learnDates(calibration)
  if (!batched.slider) await learnSliders(calibration)
  if (!batched.checkbox || !batched.radio) {
    const either = stepsOf(MEANINGS.check, ['target', 'yes']).map(alone)
    const toggle = click.length > 0 ? [{ steps: click, toggles: true }] : []
    for (const move of ['check', 'uncheck'] as const) {
      await calibration.learn(
        move,
        [...either, ...stepsOf(MEANINGS[move], ['target']).map(alone), ...toggle],
        sets(move),
      )
      calibration.doubt(move, [...either, ...toggle, ...offersFor(MEANINGS[move], offers)])
    }
  }
  if (!batched.combobox) {
    const choosers = stepsOf(MEANINGS.select, ['target', 'text'])
    const byClicks = click.map((step) => renamed(step, 'target', 'option'))
    const bindings = [
      ...choosers.flatMap((step) => byLabelAndValue(calibration, step)).map(alone),
      ...(click.length > 0 ? [{ steps: [...click, ...byClicks] }] : []),
      ...fills.slice(0, 1).map((step) => ({ steps: [step], makeshift: true })),
    ]
    await calibration.learn('select', bindings, sets('select'))
    calibration.doubt('select', [...bindings, ...offersFor(MEANINGS.select, offers)])
  }
}

/** A server that fills a field by pressing keys needs a date in the order of the field's parts. */
async function learnDates(calibration: Calibration): Promise<void> {
  const { steps } = calibration.spec.moves.fill ?? {}
  const { shown } = calibration.line
  if (!steps || !shown.nodes.some(({ control }) => control === 'date')) return
  const byKeys = steps.map((step) => renamed(step, 'text', 'dateKeys'))
  await calibration.learn('fillDate', [{ steps }, { steps: byKeys, makeshift: true }], async () => {
    const node = await calibration.find(ON_PAGE.date)
    await calibration.verbs.fill?.([{ node, value: DAY, isSelect: false }])
    await sawFilled(calibration, `day=${DAY}`)
  })
  calibration.doubt('fillDate', steps)
}

/** Text that is typed at a slider moves it nowhere, though the call succeeds. */
async function learnSliders(calibration: Calibration): Promise<void> {
  const { steps } = calibration.spec.moves.fill ?? {}
  if (!steps || !calibration.line.shown.find({ role: 'slider' })) return
  const click = plainClick(calibration)
  const byKeys = plainPress(calibration).map((step): Step[] => [...click, { ...step, each: 'notch' }])
  const bindings = [{ steps }, ...byKeys.map((own) => ({ steps: own, makeshift: true }))]
  await calibration.learn('fillSlider', bindings, async () => {
    const node = await calibration.find(ON_PAGE.slider)
    await calibration.verbs.fill?.([{ node, value: '1', isSelect: false }])
    await sawFilled(calibration, 'tempo=1')
  })
  calibration.doubt('fillSlider', byKeys)
}

async function sawFilled(calibration: Calibration, effect: string): Promise<void> {
  if (!calibration.site.hasRunScript) {
    const button = await calibration.find(ON_PAGE.submit)
    calibration.isAtBench = false
    await calibration.verbs.click?.(button)
  }
  await calibration.saw(effect)
}

/** Learns to enter text key by key. It needs `press` to be learned first. */
export async function learnType(calibration: Calibration): Promise<void> {
  const click = plainClick(calibration)
  const typing = { ...MEANINGS.fill, is: anyOf('type keystroke send.keys'), named: MEANINGS.fill.is }
  const slowly = (slots: Slot[]): Step[] =>
    guesses(typing, slots, calibration)
      .slice(0, 2)
      .map(
        (guess) => withSwitch(guess, /\b(slowly|(one )?character at a time|key by key|sequentially)\b/) ?? guess.step,
      )
  const isWhole = ({ tool }: Step): boolean => !slowly(['target', 'text']).some((step) => step.tool === tool)
  const keys = plainPress(calibration).map((step): Step => ({ ...step, each: 'character' }))
  const bindings = [
    ...slowly(['target', 'text']).map((step) => [step]),
    ...(click.length > 0 ? [...slowly(['text']).filter(isWhole), ...keys].map((step) => [...click, step]) : []),
  ].map((steps) => ({ steps }))
  await calibration.learn('type', bindings, async () => {
    const node = await calibration.find(ON_PAGE.emptyField)
    await calibration.verbs.type?.(node, TUNE)
    const shows = showsPage(calibration)
    await calibration.saw(`refrain=${TUNE}`)
    if (!calibration.site.seen.includes('typed l')) throw new Stuck('the text arrived with no keys pressed')
    return shows
  })
  calibration.doubt('type', bindings)
}

/** A click as a part of another verb, which has no use for the page in its answer. */
export function plainClick(calibration: Calibration): Step[] {
  return calibration.clicksControls ? plain(calibration, 'click', ['target']) : []
}

export function plainPress(calibration: Calibration): Step[] {
  return plain(calibration, 'press', ['key'])
}

function plain(calibration: Calibration, move: 'click' | 'press', slots: Slot[]): Step[] {
  const [learned] = calibration.spec.moves[move]?.steps ?? []
  const isSame = ({ tool, args }: Step): boolean =>
    tool === learned?.tool &&
    Object.keys(args).every((key) => JSON.stringify(args[key]) === JSON.stringify(learned.args[key]))
  return guesses(MEANINGS[move], slots, calibration)
    .map(({ step }) => step)
    .filter(isSame)
    .slice(0, 1)
}

function byLabelAndValue({ offers }: Calibration, step: Step): Step[] {
  const byValue = renamed(step, 'text', 'value')
  const isByValue = offers.some(({ tool, about }) => tool === step.tool && /\bby (its )?value\b/.test(about))
  return isByValue ? [byValue, step] : [step, byValue]
}

async function fillWith(calibration: Calibration, fields: (keyof typeof FIELDS)[]): Promise<void> {
  const entries: FieldEntry[] = []
  for (const field of fields) {
    const { name, value } = FIELDS[field]
    const node = await calibration.find(name)
    const option = calibration.line.shown.optionsOf(node).find((own) => own.name === value)
    entries.push({ node, value, isSelect: field === 'select', option })
  }
  await calibration.verbs.fill?.(entries)
}

/** Tools that take a list of fields. Each is tried with every kind of field, and then with text alone. */
function batchesOf(calibration: Calibration): Binding[] {
  return offersFor(MEANINGS.fill, calibration.offers).flatMap((offer) => {
    const list = offer.parameters.find(({ type, members }) => type === 'array' && members.length > 0)
    if (!list) return []
    const [outer] = bind({ ...offer, parameters: offer.parameters.filter((own) => own !== list) }, [], calibration)
    const [inner] = bind({ ...offer, fixed: {}, parameters: list.members }, ['target', 'text'], calibration)
    if (!outer || !inner) return []
    const chooser = list.members.find(({ choices }) => choices.some((choice) => KINDS.checkbox.test(choice)))
    const kinds = Object.entries(KINDS).flatMap(([kind, sign]) => {
      const word = chooser ? chooser.choices.find((choice) => sign.test(choice)) : kind
      return word ? [[kind, word] as const] : []
    })
    const steps = [{ ...outer.step, args: { ...outer.step.args, [list.key]: '{fields:array}' } }]
    const field = { ...inner.step.args, ...(chooser && { [chooser.key]: '{kind}' }) }
    return [kinds, kinds.slice(0, 1)].map((own) => ({ steps, field, kinds: Object.fromEntries(own) }))
  })
}

async function tryBatch(calibration: Calibration): Promise<Partial<Binding>> {
  const kinds = calibration.spec.moves.fillForm?.kinds ?? {}
  const tried = [
    ...(kinds.checkbox ? (['check', 'uncheck'] as const) : []),
    ...(kinds.combobox ? (['select'] as const) : []),
  ]
  await fillWith(calibration, [...tried, 'text'])
  const shows = showsPage(calibration)
  await sawFilled(calibration, FIELDS.text.effect)
  const missed = tried.filter((field) => !calibration.site.seen.includes(FIELDS[field].effect))
  const lost = missed.flatMap((field) => (field === 'select' ? ['combobox'] : ['checkbox', 'radio']))
  if (lost.length > 0 || !kinds.radio) calibration.isAtBench = false
  return { ...shows, kinds: Object.fromEntries(Object.entries(kinds).filter(([kind]) => !lost.includes(kind))) }
}
