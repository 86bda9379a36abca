import { setTimeout as sleep } from 'node:timers/promises'
import { serveCapture, STALLED } from '../../../fixtures/sites/engines/listed-sites.ts'
import type { BrowserPage } from '../../../setup/browsers/browser.ts'
import { classifyLoad, type Loaded } from '../scoring/site-load.ts'
import { listedSites } from '../sites-file.ts'
import type { Workbench } from '../workbench.ts'

const SETTLE = { everyMs: 400, rounds: 8 }
const LONGEST_KEPT = 2_000_000
const SNAPSHOT_TIMEOUT_MS = 3000
/** The default list's stalled page never answers, so a longer wait would end the same. */
const STALLED_TIMEOUT_MS = 500

// Style sheets are written into the page, since they decide what text is visible and a replay has no network.
const CAPTURE = `(() => {
  const rules = Array.from(document.styleSheets).flatMap((sheet) => { try { return Array.from(sheet.cssRules, (rule) => rule.cssText) } catch { return [] } })
  const page = document.documentElement.cloneNode(true)
  for (const element of page.querySelectorAll('script, noscript, link, base, iframe, meta[http-equiv], meta[charset]')) element.remove()
  page.append(Object.assign(document.createElement('style'), { textContent: rules.join('\\n') }))
  return '<!doctype html>' + page.outerHTML
})()`

/** Loads the sites that `wanted` names, each on a fresh page, and keeps a snapshot of those that fail. */
export async function loadSites(bench: Workbench, wanted: (name: string) => boolean): Promise<void> {
  const { cell, plan, site, settings } = bench.job
  const sites = listedSites(settings).map(({ name, html }, index) => {
    if (html !== undefined) serveCapture(site, `/captured/${index}`, html)
    const url = html === undefined ? new URL(name, bench.url('')).href : bench.url(`captured/${index}`)
    // The plan's name for it, in which a secret is redacted.
    return { name: cell.cases[index] ?? name, url, number: index + 1 }
  })
  const running = await bench.launch()
  const captured: string[] = []

  for (const { name, url, number } of sites.filter((each) => wanted(each.name))) {
    const timeoutMs = name === STALLED ? STALLED_TIMEOUT_MS : undefined
    await bench.onFreshPage(running, async (page) => {
      const attempt = await bench.attempt({ case: name }, page, async (untimed): Promise<Loaded> => {
        const { status } = await bench.goto(page, url, timeoutMs)
        const text = await untimed(() => settledText(bench, page))
        return { status, text: text.slice(0, LONGEST_KEPT) }
      })
      if (classifyLoad(attempt) !== 'fine') await keepSnapshot(bench, page, `failure-${number}`, timeoutMs)
      else if (plan.capture && cell.browser === plan.baseline) {
        bench.files[`capture-${number}.html`] = String(await bench.inTime(page.evaluate(CAPTURE)))
        captured.push(`capture-${number}.html # ${name}\n`)
      }
    })
  }
  if (captured.length > 0) bench.files['sites.txt'] = captured.join('')
}

/** The visible text once it has stopped changing, as scripts may still be filling the page after `load`. */
async function settledText(bench: Workbench, page: BrowserPage): Promise<string> {
  const read = async (): Promise<string> => String(await bench.observe(page, 'document.body?.innerText ?? ""'))
  let text = await read()
  if (bench.isFetch) return text
  for (let round = 0, before; round < SETTLE.rounds && text !== before; round++) {
    await sleep(SETTLE.everyMs)
    before = text
    text = await read()
  }
  return text
}

/** A page that failed may have nothing to give. */
async function keepSnapshot(
  bench: Workbench,
  page: BrowserPage,
  name: string,
  ms = SNAPSHOT_TIMEOUT_MS,
): Promise<void> {
  const taking = [page.evaluate('document.documentElement.outerHTML'), page.screenshot()]
  const [source, picture] = await Promise.allSettled(taking.map((work) => bench.inTime(work, ms)))
  // As text, so that opening the evidence runs none of the site's scripts.
  if (source?.status === 'fulfilled') bench.files[`${name}.html.txt`] = String(source.value).slice(0, LONGEST_KEPT)
  if (picture?.status === 'fulfilled') bench.files[`${name}.png`] = picture.value
}
