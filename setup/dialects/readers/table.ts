import type { Snapshot } from '../../../fixtures/playbook/view.ts'
import { readAria } from './aria.ts'
import { loadHtmlLibraries } from './html-libraries.ts'
import { readHtml } from './html.ts'
import { readJson } from './json.ts'
import { readList } from './list.ts'
import { readMarkdown } from './markdown.ts'
import { scriptedHtmlIn } from './page-script.ts'
import { readPlainText } from './plain-text.ts'
import type { Address, Reader } from './reader.ts'
import { type Layer, layersOf } from './unwrap.ts'

export { mergeViews } from './merge.ts'
export { frameScript, PAGE_SCRIPT } from './page-script.ts'
export type { Address, Reader } from './reader.ts'

/** From the most particular format to the least. Any text at all is a page to the last. */
export const READER_IDS = ['script', 'aria', 'json', 'list', 'html', 'markdown', 'text'] as const

export type ReaderId = (typeof READER_IDS)[number]

export const READERS: Record<ReaderId, Reader> = {
  script: {
    ...reader(['css', 'xpath', 'text'], readHtml, ({ text }) => [{ text: scriptedHtmlIn(text) }]),
    prepare: loadHtmlLibraries,
  },
  aria: reader(['ref', 'text'], readAria),
  // What looks like an envelope may be a list of elements with a long text among them.
  json: reader(['ref', 'index', 'css', 'xpath', 'text'], readJson, layersOf),
  list: reader(['ref', 'index', 'css', 'text'], readList),
  html: { ...reader(['css', 'xpath', 'ref', 'index', 'text'], readHtml), prepare: loadHtmlLibraries },
  markdown: reader(['css', 'text'], readMarkdown),
  text: reader(['text'], readPlainText),
}

function reader(addresses: Address[], read: Reader['read'], open = innermost): Reader {
  return {
    addresses,
    read(answer, address) {
      for (const { text, url } of open({ text: answer })) {
        const page = read(text, address)
        if (page) return { url: page.url ?? url, nodes: address === 'text' ? addressedByText(page) : page.nodes }
      }
      return undefined
    },
  }
}

function innermost(answer: Layer): Layer[] {
  return layersOf(answer).slice(0, 1)
}

function addressedByText({ nodes }: Snapshot): Snapshot['nodes'] {
  return nodes.map((node) => ({ ...node, ref: node.name || undefined }))
}
