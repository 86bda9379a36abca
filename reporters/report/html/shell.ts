import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { html, raw } from 'hono/html'
import type { Markup } from './markup.ts'

const LOGO = html`<svg viewBox="0 0 28 16" aria-hidden="true"><path d="M1 11h6l3-8 5 11 3-6h4"/><circle cx="24.5" cy="8" r="2.5"/></svg>`

export const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' })

interface Shell {
  title: string
  /** The paths of its own style sheets and scripts. */
  assets: string[]
  /** The first is where the keyboard can skip to. */
  links: { id: string; name: string }[]
  status?: Markup
  body: Markup
}

/** A page in one file. Its policy lets it load nothing, and run no script but its own. */
export async function inShell({ title, assets, links, status, body }: Shell): Promise<string> {
  const paths = [
    ...['page.css', 'blocks.css', 'tables.css', 'theme.js'].map((name) => join(import.meta.dirname, name)),
    ...assets,
  ]
  const [style = '', script = ''] = ['.css', '.js'].map((kind) =>
    paths.flatMap((path) => (path.endsWith(kind) ? readFileSync(path, 'utf8') : [])).join(''),
  )
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash('sha256', script, 'base64')}'`
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · wirebench</title>
<link rel="icon" href="data:,">
<style>${raw(style)}</style>
</head>
<body>
<a class="skip" href="#${links[0]?.id}">Skip to the ${links[0]?.name.toLowerCase()}</a>
<header class="bar"><div class="wrap">
<span class="brand">${LOGO}wirebench</span>
<nav aria-label="Sections">${links.map(({ id, name }) => html`<a href="#${id}">${name}</a>`)}</nav>
${status}
<button id="theme" type="button" aria-label="Switch between light and dark"></button>
</div></header>
<main class="wrap">
${body}
</main>
<script>${raw(script)}</script>
</body>
</html>
`
  return page.toString()
}
