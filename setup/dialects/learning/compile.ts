import { z } from 'zod'
import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import type { Snapshot } from '../../../fixtures/playbook/view.ts'
import { sha256 } from '../../base/hash.ts'
import { UsageError } from '../../base/usage-error.ts'
import type { Dialect, Session, Verbs } from '../dialect.ts'
import { READERS } from '../readers/table.ts'
import { Unsupported } from '../session.ts'
import { Blame, lackOf } from './blame.ts'
import { fill } from './fill.ts'
import { idsIn } from './ids.ts'
import { type Answer, Line, pageIn } from './line.ts'
import type { Slots } from './slots.ts'
import { type Binding, type LearnedDialect, learnedDialectSchema, type Look, type Move } from './spec.ts'

export interface CompiledDialect extends Dialect {
  learned: LearnedDialect
  blame(session: Session): Blame
}

/** A learned dialect as the same verbs that a hand-written one has. Its id changes with its data. */
export function compile(data: LearnedDialect): CompiledDialect {
  // Parsing puts the keys in one order, whatever their history.
  const learned = learnedDialectSchema.parse(data)
  const looks = Object.values(learned.looks)
  for (const { reader } of looks) READERS[reader].prepare?.()
  const steps = [...learned.start, ...(learned.moves.open?.steps ?? []), ...looks.map(({ step }) => step)]
  return {
    id: `learned-${sha256(JSON.stringify(learned)).slice(0, 8)}`,
    tools: [...new Set(steps.map(({ tool }) => learned.unlisted?.[tool]?.run.tool ?? tool))],
    learned,
    blame: (session) => new Blame(learned, session),
    verbs: (session) => verbsOn(new Line(learned, session)),
  }
}

/** The verbs of a dialect that `wirebench init --dialect` wrote out as data. */
export function learnedVerbs(session: Session, data: z.input<typeof learnedDialectSchema>): Verbs {
  const parsed = learnedDialectSchema.safeParse(data)
  if (!parsed.success)
    throw new UsageError(`The data given to learnedVerbs is wrong:\n${z.prettifyError(parsed.error)}`)
  return compile(parsed.data).verbs(session)
}

export function verbsOn(line: Line): Verbs {
  const { spec } = line
  const { looks, moves } = spec
  const bound = (move: Move): Binding => {
    const binding = moves[move]
    if (!binding) throw lackOf(spec, move)
    return binding
  }
  const act = async (move: Move, slots: Slots, mayLeave?: boolean): Promise<Snapshot | undefined> =>
    line.act(bound(move), slots, mayLeave)
  const read = async (): Promise<Snapshot> => {
    if (!looks.read) throw new Unsupported('the stack has no way to read')
    return line.look(looks.read, looks.controls)
  }
  const lookWith = (look: Look | undefined): Verbs['readAll'] => look && (() => line.look(look))
  /** A verb that we failed to learn is there all the same, to say whose lack it is. */
  const given = <Verb>(needs: Move[], verb: Verb): Verb | undefined =>
    needs.some((move) => moves[move] || spec.unlearned.includes(move)) ? verb : undefined
  const { search } = looks
  const scrolled = new Map<unknown, number>()
  const scroll = async (move: Move, steps: number, at: Slots): Promise<Snapshot | undefined> => {
    const { absolute, unit = 1 } = bound(move)
    const place = Math.max(0, (scrolled.get(at.name) ?? 0) + steps * unit)
    scrolled.set(at.name, place)
    const [direction, size] = [steps < 0 ? 'up' : 'down', Math.abs(steps) * unit]
    return act(move, { ...at, steps, direction, size, distance: absolute ? place : steps * unit })
  }

  return {
    open: async (url) => line.open(url, bound('open')),
    read,
    readAll: lookWith(looks.all),
    readLinks: lookWith(looks.links),
    search:
      search &&
      (async (text) => {
        await line.settle()
        return pageIn((await line.ask(search, { text })).text, search, spec.address) ?? read()
      }),
    click: given(['click'], (node) => {
      line.lastClicked = node
      return act('click', line.at(node), ['link', 'button', 'img'].includes(node.role))
    }),
    fill: given(['fillForm', 'fill', 'select', 'check'], (entries) => fill(line, entries)),
    fillByLabel: moves.fillByLabel && ((values) => act('fillByLabel', { values })),
    submit: moves.submit && ((text) => act('submit', { text }, true)),
    type: given(['type'], (node, text) => act('type', { ...line.at(node), text })),
    press: given(['press'], (key) => act('press', { key }, key === 'Enter')),
    scroll: given(['scroll'], (node, steps) => scroll('scroll', steps, line.at(node))),
    scrollPage: given(['scrollPage'], (screens) => scroll('scrollPage', screens, {})),
    hover: given(['hover'], (node) => act('hover', line.at(node))),
    drag: given(['drag'], (from, to) => act('drag', { ...line.at(from), to: line.at(to).target, toName: to.name })),
    upload: given(['upload'], (node, file) => {
      if (node.control !== 'file' && (spec.address === 'css' || spec.address === 'xpath'))
        line.session.onMakeshift?.(`wirebench found no file input behind "${node.name}"`)
      return act('upload', { ...line.at(node), file })
    }),
    answerDialog: given(['accept'], (yes) => act(yes ? 'accept' : 'dismiss', { yes })),
    switchToNewTab: given(['switchTab'], () => switchTab(line, bound('switchTab'))),
    waitFor: moves.waitFor && ((text) => act('waitFor', { text })),
    screenshot: given(['screenshot'], async (options) => {
      await line.settle()
      return imageIn(await line.run(((options?.fullPage && moves.fullScreenshot) || bound('screenshot')).steps))
    }),
    otherReads: Object.fromEntries(
      Object.entries(spec.otherReads).map(([name, step]) => [name, () => line.run([step])]),
    ),
    evaluate: moves.evaluate && (async (script) => (await line.run(bound('evaluate').steps, { script })).text),
    openIsolated: moves.openIsolated && ((url) => openIsolated(line, bound('openIsolated'), url)),
  }
}

async function switchTab(line: Line, binding: Binding): Promise<Snapshot | undefined> {
  const { moves, handle } = line.spec
  await line.settle()
  const args = Object.entries(binding.steps[0]?.args ?? {})
  const [parameter] = args.find(([, template]) => String(template).startsWith('{tab')) ?? []
  const listed = moves.listTabs && parameter ? idsIn((await line.run(moves.listTabs.steps)).text, parameter) : []
  const tab = listed.at(-1)
  if (parameter && tab === undefined) throw new Stuck('the server listed no tab that we could read')
  if (tab && parameter === handle?.parameter) line.handle = tab
  return line.act(binding, { ...(line.lastClicked && line.at(line.lastClicked)), tab }, true)
}

/** With no steps of its own, it is the dialect's start made a second time, which gives another context. */
async function openIsolated(line: Line, { steps }: Binding, url: string): Promise<unknown> {
  const { start, handle, moves } = line.spec
  if (steps.length > 0) return line.run(steps, { url })
  const id = idsIn((await line.run(start)).text, handle?.parameter ?? '').at(-1)
  line.handle = id ?? line.handle
  return line.run(moves.open?.steps ?? [], { url })
}

/** Some servers put a PNG or a JPEG in their text. */
function imageIn({ images, text }: Answer): Uint8Array | undefined {
  const encoded = /(?:iVBORw0KGgo|\/9j\/4)[\w+/]{40,}=*/.exec(text)?.[0]
  return images[0] ?? (encoded === undefined ? undefined : Buffer.from(encoded, 'base64'))
}
