import { html } from 'hono/html'
import { sum } from 'simple-statistics'
import { count } from '../../terminal.ts'
import type { PanelOf } from '../panels.ts'
import { inUnit } from '../figures.ts'
import { along, type ColourOf, type Markup } from './markup.ts'

// These two are HTML and not plots, so that they fill any width and their labels can wrap.

export function bars({ parts, bars: own, unit }: PanelOf<'bars'>): Markup {
  const totalOf = (values: (number | null)[]): number => sum(values.map((value) => value ?? 0))
  const longest = Math.max(...own.map(({ values }) => totalOf(values)))
  const rows = own.map(({ label, values }) => {
    const pieces = values.map((value, part) =>
      value ? html`<i class="part-${part}" style="width:${along(value, longest)}"></i>` : '',
    )
    const key = values.map((value, part) =>
      value === null ? '' : html`<span><i class="part-${part}"></i>${parts[part]} <b>${inUnit(value, unit)}</b></span>`,
    )
    return html`<li><p><span>${label}</span><b>${inUnit(totalOf(values), unit)}</b></p>
<div class="stacked">${pieces}</div><p class="key">${key}</p></li>`
  })
  return html`<ul class="rows">${rows}</ul>`
}

export function distribution({ series, unit }: PanelOf<'distribution'>, colourOf: ColourOf): Markup {
  const highest = Math.max(...series.flatMap(({ samples }) => samples))
  const rows = series.map(({ label, stack, n, median, samples }) => {
    const range = `${inUnit(samples[0], unit)} to ${inUnit(samples.at(-1), unit)}`
    const dots = samples.map(
      (sample, index) => html`<circle cx="${along(sample, highest)}" cy="${8 + ((index * 2) % 5) * 2}" r="3.5"/>`,
    )
    const middle = along(median, highest)
    return html`<li style="--colour:${colourOf(stack) ?? 'var(--muted)'}">
<p><span>${label} <small>${range}, n = ${count(n)}</small></span><b>${inUnit(median, unit)}</b></p>
<svg class="strip" aria-hidden="true">${dots}<line x1="${middle}" x2="${middle}" y1="1" y2="23"/></svg></li>`
  })
  const thinned = series.some(({ n, samples }) => samples.length < n)
  return html`<ul class="rows">${rows}</ul>
<p class="scale"><span>0</span><span>${thinned ? 'Dots are evenly spaced ranks' : 'A dot is a sample'}, and the line the median</span><span>${inUnit(highest, unit)}</span></p>`
}
