import { globSync } from 'node:fs'
import { posix } from 'node:path'
import { fileIn, serverFeatureOf } from '../../fixtures/sites/wpt/checkout.ts'
import { metaOf, PAGE_ENDINGS } from '../../fixtures/sites/wpt/pages.ts'
import { sha256 } from '../../setup/base/hash.ts'
import type { WptTest } from './plan-schema.ts'

export interface FoundTest extends WptTest {
  file: string
  /** Why it cannot be run here. */
  reason?: string
}

interface Source {
  sha256: string
  /** What it needs that wirebench has not. */
  need: string | undefined
  /** The scripts and pages that it names. */
  named: string[]
}

const CANDIDATES = '**/*.{html,htm,xhtml,xht,svg,xml,any.js,window.js,worker.js}'
const SUPPORT = /^(common|docs)\/|(^|\/)(resources|support|tools|reference|node_modules)\/|-(not)?ref\d*\.\w+$/

const KINDS: [RegExp, string][] = [
  [/-manual\.|(^|\/)manual\//, 'it is a manual test'],
  [/-crash\.|(^|\/)crashtests\//, 'it is a crash test'],
]
const SECURE = /\.(https|h2|serviceworker)\.|[?&](wss|wpt_flags=(https|h2))\b/

/**
 * The tests of a checkout, by WPT's rules for file names, in a fixed order. What cannot be run is decided from the files
 * alone, and so is the same for every browser.
 */
export function findTests(dir: string, isWanted: (file: string) => boolean): FoundTest[] {
  const sources = new Map<string, Source | undefined>()
  const sourceOf = (file: string): Source | undefined => {
    if (!sources.has(file)) sources.set(file, readSource(dir, file))
    return sources.get(file)
  }
  const files = globSync(CANDIDATES, { cwd: dir }).filter((file) => file.includes('/') && !SUPPORT.test(file))
  return files
    .filter(isWanted)
    .sort()
    .flatMap((file): FoundTest[] => {
      const text = fileIn(dir, file)?.toString() ?? ''
      const isScript = file.endsWith('.js')
      const kind =
        KINDS.find(([pattern]) => pattern.test(file))?.[1] ??
        (/<(\w+:)?link\b[^>]*\brel=["']?(mis)?match\b/i.test(text)
          ? 'it is a reftest, which compares pictures'
          : undefined)
      if (kind) return [{ file, test: file, long: false, sha256: '', reason: kind }]
      if (!isScript && !/<(\w+:)?script\b[^>]*\/resources\/testharness\.js/i.test(text)) return []

      const used = new Set([`/${file}`])
      for (const path of used) for (const named of sourceOf(path)?.named ?? []) used.add(named)
      const own = [...used].flatMap((path) => sourceOf(path) ?? [])
      const need = serverFeatureOf(posix.basename(file)) ?? own.find((source) => source.need)?.need
      // A test may name a missing script on purpose, but never a shared one or one in its META lines.
      const lacking = [
        ...metaOf(text, 'script'),
        ...(text.match(/(?<=\bsrc=["']?)\/(resources|common)\/[\w./-]+\.js/g) ?? []),
      ]
        .map((name) => addressOf(name, `/${file}`))
        .find((path) => path !== '/resources/testharnessreport.js' && !fileIn(dir, path))

      const declared = (key: string): string[] => (isScript ? metaOf(text, key) : metaTags(text, key))
      const variants = declared('variant')
      const common = {
        file,
        long: declared('timeout').includes('long'),
        sha256: sha256(own.map((source) => source.sha256).join()),
      }
      return pagesOf(file, text).flatMap(({ page, unknown }) =>
        (variants.length > 0 ? [...new Set(variants)] : ['']).map((variant) => {
          const test = page + variant
          const needs = SECURE.test(test) ? 'HTTPS' : (need ?? (unknown && `the global ${unknown}`))
          return { ...common, test, reason: needs ? `it needs ${needs}` : lacking && `the checkout lacks ${lacking}` }
        }),
      )
    })
}

function pagesOf(file: string, text: string): { page: string; unknown?: string }[] {
  if (!file.endsWith('.any.js')) return [{ page: file.replace(/\.js$/, '.html') }]
  const globals = (metaOf(text, 'global').join() || 'default').split(',').flatMap((word) => {
    const name = word.trim()
    if (name === 'default') return ['window', 'dedicatedworker']
    if (name === 'worker') return ['dedicatedworker', 'sharedworker', 'serviceworker']
    return name === 'jsshell' ? [] : name
  })
  return [...new Set(globals)].map((name) => ({
    page: file.replace(/\.js$/, PAGE_ENDINGS[name] ?? `.${name}.html`),
    unknown: PAGE_ENDINGS[name] ? undefined : name,
  }))
}

function metaTags(text: string, name: string): string[] {
  return (text.match(/<(\w+:)?meta\b[^>]*>/gi) ?? [])
    .filter((tag) => new RegExp(`\\bname=["']?${name}\\b`).test(tag))
    .map(
      (tag) => /\bcontent=(?:"([^"]*)|'([^']*)|([^\s>]*))/.exec(tag)?.slice(1).join('').replaceAll('&amp;', '&') ?? '',
    )
}

function readSource(dir: string, path: string): Source | undefined {
  const bytes = fileIn(dir, path)
  if (!bytes) return undefined
  // The harness names Python files in its comments.
  const text = /^\/resources\/(test|idl)harness/.test(path) ? '' : bytes.toString()
  const quoted = text.match(/(?<=["'`]|\bsrc=)[^\s"'`<>]{1,300}/g) ?? []
  const names = [...metaOf(text, 'script'), ...quoted].filter((name) => !/^https?:\/\/[a-z]/.test(name))
  return {
    sha256: sha256(bytes),
    need: names.some((name) => name.includes('/resources/testdriver'))
      ? 'testdriver'
      : names.map(serverFeatureOf).find(Boolean),
    named: names.filter((name) => /^[\w./-]+\.(m?js|html?)([?#]|$)/.test(name)).map((name) => addressOf(name, path)),
  }
}

function addressOf(name: string, from: string): string {
  return posix.resolve(posix.dirname(from), name.replace(/[?#].*/, ''))
}
