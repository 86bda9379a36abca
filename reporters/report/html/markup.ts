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

/** A card's title, which links to the card. */
export function heading(title: string, id: string): Markup {
  return html`<h3><a href="#${id}">${title}</a></h3>`
}

/** Gives each title of a page an address of its own, which stays the same from run to run. */
export function addresser(): (title: string) => string {
  const used = new Map<string, number>()
  return (title) => {
    const slug = (title.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-').slice(0, 80)
    const turn = (used.get(slug) ?? 0) + 1
    used.set(slug, turn)
    return turn > 1 ? `${slug}.${turn}` : slug
  }
}

/** A table that is wider than the screen scrolls by itself, and the keyboard can reach it to do so. */
export function scrolling(label: string, table: Markup): Markup {
  return html`<div class="scroll" role="region" aria-label="${label}" tabindex="0">${table}</div>`
}

export function table({ title, head, rows }: PanelOf<'table'>): Markup {
  const line = ([first, ...rest]: Figure[]): Markup =>
    html`<tr><th scope="row">${first && figure(first)}</th>${rest.map((cell, column) => html`<td data-label="${head[column + 1]}">${figure(cell)}</td>`)}</tr>`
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
