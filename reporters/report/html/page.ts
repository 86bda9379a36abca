import { join } from 'node:path'
import { html } from 'hono/html'
import { failedGates } from '../readiness.ts'
import type { ReportData } from '../schema.ts'
import { some } from '../wording.ts'
import { block } from './panel.ts'
import { colour, type ColourOf, type Markup } from './markup.ts'
import { provenance } from './provenance.ts'
import { scorecards } from './scorecards.ts'
import { DAY, inShell } from './shell.ts'

const ASSETS = ['scorecards.css', 'grid.css', 'viewer.js']
const MOST_NAMED = 4

/** `index.html` */
export function pageOf(data: ReportData): Promise<string> {
  const stacks = data.scorecards.map(({ stack }) => stack)
  const colourOf: ColourOf = (stack) => (stack && stacks.includes(stack) ? colour(stacks.indexOf(stack)) : undefined)
  const investigation = data.readiness.status === 'investigation'
  const title = stacks.length > 0 ? some(stacks, MOST_NAMED) : some(data.sections.map((section) => section.title))
  const links = [
    { id: 'findings', name: 'Findings' },
    ...(stacks.length > 0 ? [{ id: 'scorecards', name: 'Scorecards' }] : []),
    ...data.sections.map(({ suite, title: name }) => ({ id: suite, name })),
    { id: 'provenance', name: 'Provenance' },
  ]

  const body = html`<div class="hero">
<p class="eyebrow">${investigation ? 'Investigation' : 'Benchmark report'} · ${measuredOn(data)}</p>
<h1>${stacks.length > 0 && stacks.length <= MOST_NAMED ? names(stacks, colourOf) : title}</h1>
<p class="lede">Browser stacks for AI agents, measured at the wire.</p>
${warnings(data)}
</div>
<section id="findings"><h2>What was found</h2>${data.sections.map(findings)}</section>
${stacks.length > 0 ? scorecards(data, colourOf) : ''}
${data.sections.map(
  ({ suite, title: name, about, blocks }) => html`<section id="${suite}">
<h2>${name}${failedGates(data.readiness, suite).length > 0 ? html` <span class="status warn">Investigation</span>` : ''}</h2>
<p class="about">${about}</p>
<div class="blocks">${blocks.map((own) => block(own, colourOf))}</div>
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
      ? html`<div class="notice" role="note"><strong>This is an investigation, and not a result to publish.</strong><ul>${failed}</ul></div>`
      : ''
  }${readiness.left_out.map(({ file, reason }) => html`<div class="notice" role="note">${file} is left out: ${reason}.</div>`)}`
}

function findings({ suite, title, findings: own }: ReportData['sections'][number]): Markup {
  const items = own.map(({ text, limit }) => html`<li><p>${text}</p><p class="limit">${limit}</p></li>`)
  return html`<div class="findings"><h3><a href="#${suite}">${title}</a></h3>
<ul>${items.length > 0 ? items : html`<li><p>Nothing was measured.</p></li>`}</ul></div>`
}
