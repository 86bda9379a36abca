import { html } from 'hono/html'
import { percent } from '../../report/figures.ts'
import type { Markup } from '../../report/html/markup.ts'
import { DAY } from '../../report/html/shell.ts'
import { count } from '../../terminal.ts'
import type { Trend } from '../schema.ts'
import { changesIn, describeStep, marksOf, showPasses, showRatio, showValue, trendTitle } from '../wording.ts'

const MOST_ROWS = 20
const MOST_DOTS = 40

/** A chart spans at least this share of its largest value, so that a change of 1% does not fill it. */
const LEAST_SPAN = 0.2

interface Point {
  value: number | null
  /** It was measured as the point before it was. */
  joined: boolean
}

export function trend(own: Trend, index: number): Markup {
  const { releases, measures, drift } = own
  const whole = releases.map(({ step }) => step?.whole ?? false)
  const rates = releases.map(({ passes, runs }, at) => ({
    value: runs > 0 ? passes / runs : null,
    joined: whole[at] ?? false,
  }))
  const charts = measures.map((measure, column) =>
    chart(
      measure.name,
      releases.map(({ values, step }, at) => ({
        value: values[column] ?? null,
        joined: step?.ratios[column] != null && (measure.exact || (whole[at] ?? false)),
      })),
      (value) => showValue(value, measure),
    ),
  )
  const [first, last] = [releases[0], releases.at(-1)].map((release) => release?.version ?? 'unknown')
  const hidden = releases.length - MOST_ROWS
  return html`<article class="card full trend" id="trend-${index + 1}">
<h3><a href="#trend-${index + 1}">${trendTitle(own)}</a></h3>
<p class="note">${count(releases.length)} releases, from ${first} to ${last}. ${drift ? describeStep(drift, own) : ''}</p>
<div class="charts">${chart('Correct', rates, percent)}${charts}</div>
<table><thead><tr>${['Release', 'Correct', ...measures.map(({ name }) => name)].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
${releases
  .slice(-MOST_ROWS)
  .reverse()
  .map((release) => rowsOf(release, own))}</table>
${hidden > 0 ? html`<p class="note">The ${count(hidden)} earlier ones are in history.json.</p>` : ''}</article>`
}

function rowsOf(release: Trend['releases'][number], own: Trend): Markup {
  const { version, measured_at, values, step } = release
  const cells = own.measures.map((measure, column) => {
    const ratio = step?.ratios[column]
    return html`<td data-label="${measure.name}">${showValue(values[column], measure)}${ratio == null ? '' : html` <small>${showRatio(ratio)}</small>`}</td>`
  })
  const changes = step ? changesIn(step, own) : []
  const day = Date.parse(measured_at)
  return html`<tbody><tr><th scope="row"><b>${version ?? 'unknown'}</b> <small>${Number.isFinite(day) ? DAY.format(day) : ''}</small>${marksOf(release).map((mark) => html` <span class="status warn">${mark}</span>`)}</th>
<td data-label="Correct">${showPasses(release)}</td>${cells}</tr>
${changes.length > 0 ? html`<tr class="changes"><td colspan="${own.measures.length + 2}">${changes.map((change) => html`<p>${change}</p>`)}</td></tr>` : ''}</tbody>`
}

function chart(title: string, points: Point[], show: (value: number) => string): Markup {
  const values = points.flatMap(({ value }) => value ?? [])
  if (values.length === 0) return html``
  const [low, high] = [Math.min(...values), Math.max(...values)]
  const span = Math.max(high - low, high * LEAST_SPAN) || 1
  const strokes = points.flatMap(({ value, joined }, index) => {
    if (value === null) return []
    const [x, y] = [index / (points.length - 1), 0.5 - (value - (low + high) / 2) / span]
    return {
      value,
      at: `${(x * 100).toFixed(2)} ${(y * 100).toFixed(2)}`,
      joined: joined && points[index - 1]?.value != null,
    }
  })
  const line = strokes.map(({ at, joined }) => (joined ? `L${at}` : `M${at}h0`)).join('')
  const dots = strokes.length > MOST_DOTS ? '' : strokes.map(({ at }) => `M${at}h0`).join('')
  // Figures on two sides of a break are of different tasks, so an arrow between them would show a false change.
  const unbroken = strokes.slice(strokes.findLastIndex(({ joined }) => !joined))
  const ends = unbroken.filter((_, index) => index === 0 || index === unbroken.length - 1)
  return html`<figure><figcaption>${title} <b>${ends.map(({ value }) => show(value)).join(' → ')}</b></figcaption>
<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><path d="${line}"/><path class="dots" d="${dots}"/></svg></figure>`
}
