import { html } from 'hono/html'
import { sum } from 'simple-statistics'
import type { Panel, PanelOf } from '../panels.ts'
import { bars, distribution } from './bars.ts'
import { grid } from './grid.ts'
import { type ColourOf, figure, heading, type Markup, table } from './markup.ts'
import { lines, scatter } from './plots.ts'

const MOST_OPEN_ROWS = 16
const MOST_CHARACTERS_IN_HALF = 64
const MOST_COLUMNS_IN_HALF = 6

export function block(own: Panel, id: string, colourOf: ColourOf): Markup {
  return html`<article class="card${isWide(own) ? ' full' : ''}" id="${id}">
${heading(own.title, id)}${own.note ? html`<p class="note">${own.note}</p>` : ''}
${body(own, colourOf)}</article>`
}

function isWide(own: Panel): boolean {
  if (own.kind !== 'table') return own.kind === 'grid' || own.kind === 'gallery'
  const widths = own.head.map((title, column) =>
    Math.max(
      title.length,
      ...own.rows.flatMap((row) => [row[column]?.text.length ?? 0, row[column]?.note?.length ?? 0]),
    ),
  )
  return sum(widths) > MOST_CHARACTERS_IN_HALF || widths.length > MOST_COLUMNS_IN_HALF
}

function body(own: Panel, colourOf: ColourOf): Markup {
  switch (own.kind) {
    case 'table':
      return own.rows.length > MOST_OPEN_ROWS
        ? html`<details><summary>${own.rows.length} rows</summary>${table(own)}</details>`
        : table(own)
    case 'scatter':
      return scatter(own, colourOf)
    case 'bars':
      return bars(own)
    case 'distribution':
      return distribution(own, colourOf)
    case 'lines':
      return lines(own, colourOf)
    case 'gallery':
      return html`<div class="gallery">${own.pictures.map(picture)}</div>`
    case 'grid':
      return grid(own, colourOf)
    case 'list':
      return html`<ul class="notes">${own.items.map((item) => html`<li>${item}</li>`)}</ul>`
  }
}

function picture({ label, caption, path, webp_base64 }: PanelOf<'gallery'>['pictures'][number]): Markup {
  const shown = webp_base64
    ? html`<img src="data:image/webp;base64,${webp_base64}" alt="What the detector's page showed in ${label}">`
    : html`<span>Not embedded. Open ${path}</span>`
  return html`<figure><a href="./${encodeURI(path)}">${shown}</a><figcaption><span>${label}</span>${figure(caption)}</figcaption></figure>`
}
