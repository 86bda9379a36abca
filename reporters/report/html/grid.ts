import { html } from 'hono/html'
import { sum } from 'simple-statistics'
import type { PanelOf, Square } from '../panels.ts'
import { inUnit } from '../figures.ts'
import { type ColourOf, type Markup, scrolling } from './markup.ts'
import { runsOf } from './run.ts'

type Grid = PanelOf<'grid'>

/** Each square carries its runs in a template, which costs little until viewer.js puts it in the dialog. */
export function grid({ title, arms, tasks }: Grid, colourOf: ColourOf): Markup {
  const players = [...Map.groupBy(arms, ({ player }) => player)]
  const sets = [...Map.groupBy(tasks, ({ set }) => set)].map(
    ([set, own]) => html`<tbody><tr class="set"><th scope="rowgroup" colspan="${arms.length + 1}">${set}</th></tr>
${own.map((task) => row(task, arms))}</tbody>`,
  )
  const table = html`<table class="grid"><thead>
<tr><td></td>${players.map(([player, own]) => html`<th scope="colgroup" colspan="${own.length}">${player}</th>`)}</tr>
<tr><th scope="col">Task</th>${arms.map(({ stack }) => html`<th scope="col" class="arm" style="--colour:${colourOf(stack)}">${stack}</th>`)}</tr>
</thead>${sets}</table>`
  return html`<p class="tools"><span class="key"><span><i class="good"></i>All correct</span><span><i class="warn"></i>Some correct</span><span><i class="bad"></i>None correct</span></span>
${tasks.some(hasFailure) ? html`<label><input type="checkbox" id="failures-only"> Only tasks with a failure${tasks.some(hasUnsure) ? ' or an unsure run' : ''}</label>` : ''}</p>
${scrolling(title, table)}
<dialog aria-labelledby="dialog-title">
<header><h2 id="dialog-title"></h2><form method="dialog"><button>Close</button></form></header>
<details><summary>The prompt</summary><pre id="dialog-prompt"></pre></details>
<div class="panes">${['Arm', 'Beside'].map((label) => html`<div class="pane"><label>${label} <select></select></label><div></div></div>`)}</div>
</dialog>`
}

function row(task: Grid['tasks'][number], arms: Grid['arms']): Markup {
  const cells = arms.map((arm, column) => {
    const own = task.squares[column]
    return own
      ? square(
          own,
          task.id,
          arm,
          arms.every(({ player }) => player === arm.player),
        )
      : html`<td class="none">not run</td>`
  })
  return html`<tr class="${hasFailure(task) ? 'failing' : 'passing'}" data-prompt="${task.prompt}"><th scope="row">${task.id}</th>${cells}</tr>`
}

function square(own: Square, task: string, { stack, player }: Grid['arms'][number], isOnlyPlayer: boolean): Markup {
  const { correct = 0, harness_error = 0 } = own.outcomes
  const graded = sum(Object.values(own.outcomes)) - harness_error
  const tone = graded === 0 ? 'void' : correct === graded ? 'good' : correct > 0 ? 'warn' : 'bad'
  const faults = [
    ...Object.entries(own.outcomes).filter(([outcome]) => outcome !== 'correct'),
    ...(own.false_success_runs ? [['false success', own.false_success_runs]] : []),
    ...(own.unsure_runs ? [['unsure', own.unsure_runs]] : []),
  ].map(([name, runs]) => `${runs} ${name}`)
  const detail =
    faults.length > 0 ? faults.join(', ').replaceAll('_', ' ') : inUnit(own.task_tokens ?? own.tokens, 'tokens')
  const name = `${stack} · ${player}`
  const label = isOnlyPlayer ? stack : name
  return html`<td><button type="button" class="${tone}" data-arm="${name}" data-label="${label}" data-player="${player}" aria-label="${task} on ${name}: ${correct} of ${graded} correct, ${detail}${faults.length > 0 ? '' : ' tokens'}"><b>${correct}/${graded}</b><small>${detail}</small></button><template>${runsOf(own)}</template></td>`
}

function hasUnsure({ squares }: Grid['tasks'][number]): boolean {
  return squares.some((own) => own?.unsure_runs)
}

function hasFailure(task: Grid['tasks'][number]): boolean {
  return (
    hasUnsure(task) ||
    task.squares.some((own) => own && Object.keys(own.outcomes).some((outcome) => outcome !== 'correct'))
  )
}
