import { html } from 'hono/html'
import { sum } from 'simple-statistics'
import { parseJson } from '../../../setup/base/loose-json.ts'
import { count, duration, plural } from '../../terminal.ts'
import type { EmbeddedRun, Square } from '../panels.ts'
import type { Markup } from './markup.ts'

/** What the dialog shows of one arm on one task. */
export function runsOf({ runs, outcomes }: Square): Markup {
  const absent = sum(Object.values(outcomes)) - runs.length
  const rest = html`<p class="note">Not in this page: ${plural(absent, 'run')}. See the suite's JSON file, or "wirebench ui".</p>`
  return html`${runs.map(run)}${absent > 0 ? rest : ''}`
}

function run(own: EmbeddedRun): Markup {
  const { outcome, outcome_reason, outcome_detail, site } = own
  const facts = [
    own.total_steps === null ? 'calls not seen' : plural(own.total_steps, 'call'),
    ...(own.task_tokens === null ? [] : [plural(own.task_tokens, 'task token')]),
    ...resultSize(own),
    duration(own.duration_ms),
    ...(own.truncated_results ? [`${plural(own.truncated_results, 'result')} cut`] : []),
  ]
  const isToldByRule = own.rules.some(({ held, rule: text }) => !held && outcome_detail?.includes(text.slice(0, 200)))
  const why = [own.false_success && 'False success', outcome_reason, !isToldByRule && outcome_detail]
    .filter(Boolean)
    .join(' · ')
  return html`<details class="run" data-run="${own.run}" data-outcome="${outcome}"${own.unsure ? ' data-unsure' : ''}>
<summary>Run ${own.run} <span class="status ${outcome === 'correct' ? 'good' : 'bad'}">${outcome.replace('_', ' ')}</span>${own.unsure ? html` <span class="status warn">unsure</span>` : ''} <small>${facts.join(' · ')}</small></summary>
${why ? html`<p class="why">${why}</p>` : ''}
${own.unsure ? html`<p class="note">The grader is unsure of this reply: ${own.unsure}.</p>` : ''}
<h3>Rules</h3><ul class="gates">${own.rules.map(rule)}</ul>
<h3>Final reply</h3>${own.answer === null ? html`<p class="note">None.</p>` : html`<pre>${own.answer}</pre>`}
<h3>What the site saw</h3><p class="note">${plural(site.requests, 'request')} and ${plural(own.total_actions, 'action')}.${shownOf(site.actions.length, own.total_actions)}</p>
${site.last_requests?.length ? html`<pre>${site.last_requests.join('\n')}</pre>` : ''}
<ul class="actions">${site.actions.map(action)}</ul>
<h3>Steps</h3><ol class="steps">${own.steps.map((call, index) => step(call, outcome !== 'correct' && index === own.steps.length - 1))}</ol>
<p class="note">${own.total_steps === null ? 'None was seen, as the agent brings its own browser.' : shownOf(own.steps.length, own.total_steps)} Evidence: <code>${own.evidence}</code></p></details>`
}

function resultSize({ result_tokens, payload_total_tokens }: EmbeddedRun): string[] {
  if (result_tokens !== null) return [plural(result_tokens, 'result token')]
  return payload_total_tokens === null ? [] : [plural(payload_total_tokens, 'payload token')]
}

function rule({ kind, rule: text, held, expected, got, differences }: EmbeddedRun['rules'][number]): Markup {
  const wrongFields = differences?.map(
    (own) => html`<dt>${own.field}</dt><dd><mark>${valueText(own.got)}</mark>, and not ${valueText(own.expected)}</dd>`,
  )
  const detail = wrongFields
    ? html`<dl class="fields">${wrongFields}</dl>`
    : html`<small>Expected <code>${expected}</code></small><small>Got <code>${got}</code></small>`
  // The sentence of such a rule holds every field, which the lines below it show better.
  const title = kind === 'accepted' && text.endsWith(expected) ? 'the site accepts exactly what was asked' : text
  return html`<li><span class="mark ${held ? 'good' : 'bad'}" role="img" aria-label="${held ? 'Held' : 'Failed'}">${held ? '✓' : '✕'}</span><div>${title}${held ? '' : detail}</div></li>`
}

function action({ at_ms, kind, name, fields, reason }: EmbeddedRun['site']['actions'][number]): Markup {
  const lines = Object.entries(fields ?? {}).map(
    ([field, value]) => html`<dt>${field}</dt><dd>${valueText(value)}</dd>`,
  )
  return html`<li><b>${kind}</b> ${name} <small>at ${duration(at_ms)}${reason ? `: ${reason}` : ''}</small>${lines.length > 0 ? html`<dl class="fields">${lines}</dl>` : ''}</li>`
}

function valueText(value: string | string[] | null): string {
  return value === null ? 'absent' : JSON.stringify(value)
}

function step(own: EmbeddedRun['steps'][number], isOpen: boolean): Markup {
  const tokens = own.result_tokens ?? own.text_tokens + own.image_tokens
  const isCut = parseJson(own.arguments) === undefined
  const answer =
    own.status === 'ok'
      ? own.result && html`<details${isOpen ? ' open' : ''}><summary>Result</summary><pre>${own.result}</pre></details>`
      : html`<pre class="bad">${own.result || (own.error ?? own.status.replace('_', ' '))}</pre>`
  return html`<li style="--tokens:${tokens}"><p><b>${own.tool}</b><small>${plural(tokens, 'token')} · ${duration(own.duration_ms)}</small></p><code>${own.arguments}</code>${isCut ? html`<small>… (cut here)</small>` : ''}${answer}</li>`
}

function shownOf(shown: number, total: number): string {
  return shown < total ? ` The first ${count(shown)} of ${count(total)} are shown.` : ''
}
