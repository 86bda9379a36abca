import { join } from 'node:path'
import { html } from 'hono/html'
import { plural } from '../../terminal.ts'
import { failedGates } from '../readiness.ts'
import type { ReportData } from '../schema.ts'
import { some } from '../wording.ts'
import { block } from './panel.ts'
import { overview } from './overview.ts'
import { addresser, colour, type ColourOf, type Markup } from './markup.ts'
import { provenance } from './provenance.ts'
import { scorecards } from './scorecards.ts'
import { DAY, inShell } from './shell.ts'

const ASSETS = ['overview.css', 'scorecards.css', 'grid.css', 'dialog.css', 'viewer.js']
const MOST_NAMED = 4

/** `index.html` */
export function pageOf(data: ReportData): Promise<string> {
  const stacks = data.scorecards.map(({ stack }) => stack)
  const colourOf: ColourOf = (stack) => (stack && stacks.includes(stack) ? colour(stacks.indexOf(stack)) : undefined)
  const investigation = data.readiness.status === 'investigation'
  const subjects = stacks.length > 0 ? stacks : data.sections.map((section) => section.title)
  const title = stacks.length > MOST_NAMED ? `${stacks.length} browser stacks` : some(subjects, MOST_NAMED)
  const idOf = addresser()
  const overviews = data.sections.flatMap((section) => section.overviews)
  const links = [
    ...(overviews.length > 0 ? [{ id: 'overview', name: 'Overview' }] : []),
    { id: 'findings', name: 'Findings' },
    ...(stacks.length > 0 ? [{ id: 'scorecards', name: 'Scorecards' }] : []),
    ...data.sections.map(({ suite, title: name }) => ({ id: suite, name })),
    { id: 'provenance', name: 'Provenance' },
  ]

  const body = html`<div class="hero">
<p class="eyebrow">${investigation ? 'Investigation' : 'Benchmark report'} · ${measuredOn(data)}</p>
<h1>${stacks.length > 0 && stacks.length <= MOST_NAMED ? names(stacks, colourOf) : title}</h1>
${warnings(data)}
</div>
${overviews.length > 0 ? html`<section id="overview" class="blocks" aria-label="Overview">${overviews.map((own) => overview(own, idOf(`overview ${own.title}`), colourOf))}</section>` : ''}
<section id="findings"><h2>What was found</h2>${data.sections.map(findings)}${notRun(data)}</section>
${stacks.length > 0 ? scorecards(data, colourOf) : ''}
${data.sections.map(
  ({ suite, title: name, about, blocks }) => html`<section id="${suite}">
<h2>${name}${failedGates(data.readiness, suite).length > 0 ? html` <span class="status warn">Investigation</span>` : ''}</h2>
<p class="about">${about}</p>
<div class="blocks">${blocks.map((own) => block(own, idOf(`${suite} ${own.title}`), colourOf))}</div>
</section>`,
)}
${provenance(data)}`
  return inShell({
    title: investigation ? `Investigation: ${title}` : title,
    assets: ASSETS.map((name) => join(import.meta.dirname, name)),
    links,
    status: html`<a class="status ${investigation ? 'warn' : 'good'}" href="#provenance">${investigation ? 'Investigation' : 'Gates passed'}</a>`,
    body,
  })
}

function names(stacks: string[], colourOf: ColourOf): Markup[] {
  return stacks.map(
    (stack, index) =>
      html`${index > 0 ? html` <small>vs</small> ` : ''}<span style="--colour:${colourOf(stack)}">${stack}</span>`,
  )
}

function measuredOn({ runs }: ReportData): string {
  const times = runs.map(({ started_at }) => Date.parse(started_at)).filter(Number.isFinite)
  const days = [...new Set(times.sort((a, b) => a - b).map((time) => DAY.format(time)))]
  return days.length > 1 ? `${days[0]} to ${days.at(-1)}` : days.join()
}

function warnings({ readiness }: ReportData): Markup {
  const failed = failedGates(readiness).map(({ suite, detail }) => html`<li><b>${suite}:</b> ${detail}</li>`)
  return html`${
    failed.length > 0
      ? html`<details class="notice"><summary><strong>This is an investigation, and not a result to publish.</strong> It fails ${plural(failed.length, 'gate')}.</summary><ul>${failed}</ul></details>`
      : ''
  }${readiness.left_out.map(({ file, reason }) => html`<div class="notice" role="note">${file} is left out: ${reason}.</div>`)}`
}

function notRun({ not_run }: ReportData): Markup {
  if (not_run.length === 0) return html``
  return html`<div class="findings"><h3>Not run</h3><p class="limit">This folder has no results of ${some(not_run, 9)}. <code>wirebench ${not_run[0]}</code>${not_run.length > 1 ? ', and so on,' : ''} adds them.</p></div>`
}

function findings({ suite, title, findings: own }: ReportData['sections'][number]): Markup {
  const items = own.map(({ text, limit }, index) => {
    const id = `${suite}-finding-${index + 1}`
    return html`<li id="${id}"><p>${text} <a class="anchor" href="#${id}" aria-label="Link to this finding">#</a></p><p class="limit">${limit}</p></li>`
  })
  return html`<div class="findings"><h3><a href="#${suite}">${title}</a></h3>
<ul>${items.length > 0 ? items : html`<li><p>Nothing was measured.</p></li>`}</ul></div>`
}
