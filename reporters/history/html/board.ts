import { html } from 'hono/html'
import { percent } from '../../report/figures.ts'
import { along, type Markup } from '../../report/html/markup.ts'
import { describeInterval } from '../../statistics/wording.ts'
import type { Board, Row, View } from '../schema.ts'
import { boardTitle, marksOf, remarksOn, showPasses, showRank, showValue, viewTitle } from '../wording.ts'

const SHARED = '(shared)'

/** Every view is drawn here, and sorting.js only swaps and sorts rows, so the page holds no second copy of the statistics. */
export function board(own: Board, index: number): Markup {
  const { views, measures, stacks } = own
  const [opening] = views
  if (!opening) return html``
  const choice = (name: string, all: string, valueOf: (view: View) => string): Markup => {
    const values = [...new Set(views.map(valueOf))].sort()
    const title = (value: string): string => (value === SHARED ? 'Tasks that every stack ran' : value || all)
    const options = values.map(
      (value) =>
        html`<option value="${value}"${value === valueOf(opening) ? ' selected' : ''}>${title(value)}</option>`,
    )
    return values.length > 1
      ? html`<label>${name} <select name="${name.toLowerCase()}">${options}</select></label>`
      : html``
  }
  const columns = ['Stack', 'Correct', ...measures.map(({ name }) => name)]
  const untimed = stacks.some(({ timed }) => !timed)
  return html`<article class="card full board" id="board-${index + 1}">
<header><div><h3>${boardTitle(own)}</h3><p class="note" role="status">On ${viewTitle(opening)}.</p></div>
<p class="choices">${choice('Set', 'All sets', setOf)}${choice('Ability', 'Any', abilityOf)}</p></header>
<table><thead><tr><th scope="col">Rank</th>${columns.map((name, column) => html`<th scope="col"${column === 1 ? html` aria-sort="ascending"` : ''}><button type="button">${name}</button></th>`)}</tr></thead>
<tbody>${rows(own, opening)}</tbody></table>
${untimed ? html`<p class="note">A time is shown only for stacks that ran on one machine and start alike.</p>` : ''}
${views.map((view) => html`<template data-set="${setOf(view)}" data-ability="${abilityOf(view)}" data-title="On ${viewTitle(view)}.">${rows(own, view)}</template>`)}
</article>`
}

function setOf({ set, shared }: View): string {
  return shared ? SHARED : (set ?? '')
}

function abilityOf({ ability }: View): string {
  return ability ?? ''
}

function rows({ measures, stacks }: Board, view: View): Markup[] {
  const ranks = view.rows.map(({ rank }) => rank)
  const cost = (row: Row, column: number): Markup => {
    const all = view.rows.flatMap(({ costs }) => costs[column] ?? [])
    const [{ value = null, rank = null } = {}, measure] = [row.costs[column], measures[column]]
    const longest = Math.max(...all.map((own) => own.value ?? 0))
    const place = showRank(
      rank,
      all.map((own) => own.rank),
    )
    return html`<td data-label="${measure?.name}" data-rank="${rank}" data-place="${place}" data-value="${value}" style="--fill:${along(value ?? 0, longest)}">${measure && showValue(value, measure)}</td>`
  }
  return view.rows.map((row) => {
    const origin = stacks.find(({ stack }) => stack === row.stack)
    const rate = row.runs > 0 ? row.passes / row.runs : null
    const place = showRank(row.rank, ranks)
    return html`<tr${row.rank === null ? html` class="unranked"` : ''}><td class="place">${place}</td>
<th scope="row" data-value="${row.stack}"><b>${row.stack}</b> <small>${[origin?.version, ...remarksOn(row, view)].filter(Boolean).join(' · ')}</small>${(origin ? marksOf(origin) : []).map((mark) => html` <span class="status warn">${mark}</span>`)}</th>
<td data-label="Correct" data-rank="${row.rank}" data-place="${place}" data-value="${rate === null ? null : -rate}" style="--fill:${along(rate ?? 0, 1)}"><b>${percent(rate)}</b> <small>${showPasses(row)}${row.interval ? `, ${describeInterval(row.interval)}` : ''}</small></td>${measures.map((_, column) => cost(row, column))}</tr>`
  })
}
