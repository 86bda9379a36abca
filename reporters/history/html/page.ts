import { join } from 'node:path'
import { html } from 'hono/html'
import { inShell } from '../../report/html/shell.ts'
import { plural } from '../../terminal.ts'
import type { History } from '../schema.ts'
import { RANKS } from '../wording.ts'
import { board } from './board.ts'
import { trend } from './trend.ts'

const MOST_LEFT_OUT = 50

/** `history.html` */
export function historyPage({ entries, leaderboards, trends, left_out }: History): Promise<string> {
  const moving = trends.filter(({ releases }) => releases.length > 1)
  const leftOut = left_out
    .slice(0, MOST_LEFT_OUT)
    .map(({ id, reason }) => html`<li><code>${id}</code>: ${reason}.</li>`)
  const body = html`<section id="leaderboard" class="opening"><h1>Leaderboard</h1>
<p class="about">The latest release of each stack, from ${plural(entries, 'run')}. ${RANKS}</p>
<div class="blocks">${leaderboards.length > 0 ? leaderboards.map(board) : html`<p class="note">No run of tasks is here yet.</p>`}</div></section>
<section id="trends"><h2>Release by release</h2>
<p class="about">A change is over the tasks that both releases ran alike. A line breaks where the tasks or the rules changed.</p>
<div class="blocks">${moving.length > 0 ? moving.map(trend) : html`<p class="note">No stack has two releases yet.</p>`}</div></section>
<footer>${left_out.length > 0 ? html`<details><summary>Left out: ${plural(left_out.length, 'run')}</summary><ul class="notes">${leftOut}</ul></details>` : ''}
<p><a href="history.json">history.json</a> holds every figure, and names the entries that it comes from.</p></footer>`
  return inShell({
    title: 'Leaderboard',
    assets: ['history.css', 'sorting.js'].map((name) => join(import.meta.dirname, name)),
    links: [
      { id: 'leaderboard', name: 'Leaderboard' },
      { id: 'trends', name: 'Releases' },
    ],
    body,
  })
}
