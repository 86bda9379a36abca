import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { html, raw } from 'hono/html'
import { failedGates } from '../readiness.ts'
import type { ReportData } from '../schema.ts'
import { some } from '../wording.ts'
import { block } from './panel.ts'
import { colour, type ColourOf, type Markup } from './markup.ts'
import { provenance } from './provenance.ts'
import { scorecards } from './scorecards.ts'

const STYLES = ['page.css', 'scorecards.css', 'blocks.css', 'grid.css']
const MOST_NAMED = 4
const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' })
const LOGO = html`<svg viewBox="0 0 28 16" aria-hidden="true"><path d="M1 11h6l3-8 5 11 3-6h4"/><circle cx="24.5" cy="8" r="2.5"/></svg>`

/** `index.html`. Its policy lets it load nothing, and run no script but its own. */
export async function pageOf(data: ReportData): Promise<string> {
  const asset = (name: string): string => readFileSync(join(import.meta.dirname, name), 'utf8')
  const script = asset('viewer.js')
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash('sha256', script, 'base64')}'`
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

  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${investigation ? 'Investigation: ' : ''}${title} · wirebench</title>
<link rel="icon" href="data:,">
<style>${raw(STYLES.map(asset).join(''))}</style>
</head>
<body>
<a class="skip" href="#findings">Skip to the findings</a>
<header class="bar"><div class="wrap">
<span class="brand">${LOGO}wirebench</span>
<nav aria-label="Sections">${links.map(({ id, name }) => html`<a href="#${id}">${name}</a>`)}</nav>
<a class="status ${investigation ? 'warn' : 'good'}" href="#provenance">${investigation ? 'Investigation' : 'Gates passed'}</a>
<button id="theme" type="button" aria-label="Switch between light and dark"></button>
</div></header>
<main class="wrap">
<div class="hero">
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
${provenance(data)}
</main>
<script>${raw(script)}</script>
</body>
</html>
`
  return page.toString()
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
