import * as Plot from '@observablehq/plot'
import { html, raw } from 'hono/html'
// One file, which loads in a fraction of the time that the package's main entry takes.
import { parseHTML } from 'linkedom/worker'
import { describeInterval } from '../../statistics/wording.ts'
import type { PanelOf, Unit } from '../panels.ts'
import { inUnit, percent } from '../figures.ts'
import { colour, type ColourOf, type Markup } from './markup.ts'

/** A plot is drawn at two sizes, since one that is only scaled has unreadable text on a phone. */
const SIZES = { wide: { width: 500, height: 270 }, narrow: { width: 310, height: 230 } }
const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact' })
const AXIS_UNITS: Record<Unit, { per: number; name: string }> = {
  tokens: { per: 1, name: '' },
  count: { per: 1, name: '' },
  ms: { per: 1000, name: ' (s)' },
  bytes: { per: 2 ** 20, name: ' (MiB)' },
}

interface Keyed {
  /** Shown on the mark and in the legend, so that neither depends on colour alone. */
  number: number
  colour: string
}

export function scatter({ title, points, tokens_label = 'Tokens' }: PanelOf<'scatter'>, colourOf: ColourOf): Markup {
  const marks = keyed(points, colourOf)
  const ranged = marks.flatMap(({ interval, ...mark }) => (interval ? { ...mark, ...interval } : []))
  const drawn = draw(title, {
    x: { label: tokens_label, domain: [0, Math.max(1, ...marks.map(({ tokens }) => tokens)) * 1.1], ...AXIS },
    y: { label: 'Correct', domain: [0, 1], ...AXIS, tickFormat: percent },
    marks: [
      Plot.ruleX(ranged, { x: 'tokens', y1: 'low', y2: 'high', stroke: 'colour', strokeWidth: 2.5 }),
      ...badges(marks.map((mark) => ({ ...mark, x: mark.tokens, y: mark.rate }))),
    ],
  })
  return html`${drawn}${legend(marks, ({ rate, interval, tokens }) => {
    const range = interval ? ` (${describeInterval(interval)})` : ''
    return `${percent(rate)}${range} at ${inUnit(tokens, 'tokens')} tokens`
  })}`
}

export function lines({ title, x, y, series }: PanelOf<'lines'>, colourOf: ColourOf): Markup {
  const marks = keyed(series, colourOf).map((mark) => ({
    ...mark,
    scaled: mark.points.map(([along, up]) => ({ x: along / AXIS_UNITS[x.unit].per, y: up / AXIS_UNITS[y.unit].per })),
  }))
  const drawn = draw(title, {
    x: { label: x.label + AXIS_UNITS[x.unit].name, zero: true, ...AXIS, ...(x.unit === 'count' && WHOLE_TICKS) },
    y: { label: y.label + AXIS_UNITS[y.unit].name, zero: true, nice: true, ...AXIS },
    marks: [
      ...marks.map((mark) => Plot.line(mark.scaled, { x: 'x', y: 'y', stroke: mark.colour, strokeWidth: 2 })),
      ...badges(marks.flatMap((mark) => mark.scaled.slice(-1).map((end) => ({ ...mark, ...end })))),
    ],
  })
  return html`${drawn}${legend(marks, ({ points }) => `peak ${inUnit(Math.max(...points.map(([, up]) => up)), y.unit)}`)}`
}

const AXIS = {
  grid: true,
  ticks: 5,
  tickSize: 0,
  tickPadding: 10,
  tickFormat: (value: number) => COMPACT.format(value),
}

const WHOLE_TICKS = { tickFormat: (value: number) => (Number.isInteger(value) ? String(value) : '') }

function keyed<Series extends { stack?: string }>(series: Series[], colourOf: ColourOf): (Series & Keyed)[] {
  return series.map((own, index) => ({ ...own, number: index + 1, colour: colourOf(own.stack) ?? colour(index) }))
}

function badges(marks: (Keyed & { x: number; y: number })[]): Plot.Markish[] {
  return marks.flatMap((mark) => [
    Plot.dot([mark], { x: 'x', y: 'y', r: 9.5, fill: mark.colour, stroke: 'var(--surface)', strokeWidth: 1.5 }),
    Plot.text([mark], { x: 'x', y: 'y', text: 'number', fill: 'var(--surface)', fontWeight: 700, fontSize: 11 }),
  ])
}

function draw(title: string, options: Plot.PlotOptions): Markup[] {
  const { document } = parseHTML('<html></html>')
  const frame = {
    marginTop: 34,
    marginRight: 16,
    marginBottom: 44,
    marginLeft: 48,
    color: { type: 'identity' as const },
  }
  return Object.entries(SIZES).map(([name, size]) => {
    const svg = Plot.plot({ document, ...frame, ...size, ...options })
    svg.querySelector('style')?.remove()
    return html`<div class="plot-${name}" role="img" aria-label="${title}">${raw(svg.outerHTML)}</div>`
  })
}

function legend<Mark extends Keyed & { label: string }>(marks: Mark[], detail: (mark: Mark) => string): Markup {
  const items = marks.map(
    (mark) =>
      html`<li><i style="background:${mark.colour}">${mark.number}</i>${mark.label} <small>${detail(mark)}</small></li>`,
  )
  return html`<ul class="legend">${items}</ul>`
}
