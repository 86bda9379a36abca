import { html } from 'hono/html'
import type { Lead, Overview } from '../overview.ts'
import { some } from '../wording.ts'
import { along, type ColourOf, heading, type Markup } from './markup.ts'

const CERTAINTIES = {
  clear: html`<span class="status good">Clear lead</span>`,
  unclear: html`<span class="status warn">Too close to call</span>`,
  not_compared: html`<span class="status">Not compared</span>`,
}

export function overview({ title, note, leads, rows }: Overview, id: string, colourOf: ColourOf): Markup {
  const lines = rows.map(({ stack, figures }) => {
    const cells = figures.map(({ text, note: remark, share, interval }, column) => {
      const range = interval && `left:${along(interval.low, 1)};right:${along(1 - interval.high, 1)}`
      return html`<td${leads[column]?.stacks.includes(stack) ? html` class="leading"` : ''}><b>${text}</b>${remark ? html` <small>${remark}</small>` : ''}
<span class="track"><i style="width:${along(share, 1)}"></i>${range ? html`<u style="${range}"></u>` : ''}</span></td>`
    })
    return html`<tr style="--colour:${colourOf(stack) ?? 'var(--muted)'}"><th scope="row">${stack}</th>${cells}</tr>`
  })
  return html`<article class="card full overview" id="${id}">${heading(title, id)}
${rows.length > 1 ? html`<ul class="leads">${leads.map(lead)}</ul>` : ''}
<table><thead><tr><th scope="col">Stack</th>${leads.map(({ measure }) => html`<th scope="col">${measure}</th>`)}</tr></thead>
<tbody>${lines}</tbody></table><p class="note">${note}</p></article>`
}

function lead({ title, stacks, certainty, text }: Lead): Markup {
  return html`<li><p><span>${title}</span> ${CERTAINTIES[certainty]}</p><strong>${some(stacks, 2) || '–'}</strong><small>${text}</small></li>`
}
