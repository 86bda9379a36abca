import { html } from 'hono/html'
import { figuresOf, linesIn } from '../scorecard-lines.ts'
import type { ReportData } from '../schema.ts'
import { type ColourOf, figure, type Markup } from './markup.ts'

export function scorecards(data: ReportData, colourOf: ColourOf): Markup {
  const measures = linesIn(data)
  const cards = data.scorecards.map((card) => {
    const lines = measures.map((measure) => {
      const { title, about } = measure
      return html`<div><dt>${title} <small>${about}</small></dt><dd>${figuresOf(card, measure).map(figure)}</dd></div>`
    })
    const mixed = card.versions.length > 1
    return html`<article class="scorecard" style="--colour:${colourOf(card.stack)}">
<header><h3>${card.stack}</h3><p class="${mixed ? 'warn' : ''}">${card.versions.join(' and ')}${mixed ? ': the suites measured different releases' : ''}${card.dialects.map((dialect) => `, through ${dialect}`)}</p></header>
<dl>${lines}</dl></article>`
  })
  return html`<section id="scorecards"><h2>Scorecards</h2>
<p class="about">One for each stack, in no order of merit. Weigh the lines by what you need.</p>
<div class="scorecards" style="--lines:${measures.length}">${cards}</div></section>`
}
