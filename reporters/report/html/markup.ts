import { html } from 'hono/html'
import type { PanelOf, Figure } from '../panels.ts'

/** `html` escapes all that is put into it, which is what keeps a page's or a model's text as text. */
export type Markup = ReturnType<typeof html>

/** The CSS colour of a stack, the same throughout the page, or undefined for what is not a stack. */
export type ColourOf = (stack: string | undefined) => string | undefined

const COLOURS = 8

export function colour(index: number): string {
  return `var(--series-${index % COLOURS})`
}

export function figure({ text, note, tone, value }: Figure): Markup {
  const classes = ['figure', tone, value === null && 'absent'].filter(Boolean).join(' ')
  return html`<span class="${classes}"><b>${text}</b>${note ? html` <small>${note}</small>` : ''}</span>`
}

/** A table that is wider than the screen scrolls by itself, and the keyboard can reach it to do so. */
export function scrolling(label: string, table: Markup): Markup {
  return html`<div class="scroll" role="region" aria-label="${label}" tabindex="0">${table}</div>`
}

export function table({ title, head, rows }: PanelOf<'table'>): Markup {
  const line = ([first, ...rest]: Figure[]): Markup =>
    html`<tr><th scope="row">${first && figure(first)}</th>${rest.map((cell) => html`<td>${figure(cell)}</td>`)}</tr>`
  return scrolling(
    title,
    html`<table class="numbers">
<thead><tr>${head.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows.map(line)}</tbody></table>`,
  )
}

/** A CSS length: how far along `whole` the part is. */
export function along(part: number, whole: number): string {
  return `${(whole > 0 ? (part / whole) * 100 : 0).toFixed(2)}%`
}
