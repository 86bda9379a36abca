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
import { unwrap } from './unwrap.ts'

export { mergeViews } from './merge.ts'
export { PAGE_SCRIPT } from './page-script.ts'
export type { Address, Reader } from './reader.ts'

/** From the most particular format to the least. Any text at all is a page to the last. */
export const READER_IDS = ['script', 'aria', 'json', 'list', 'html', 'markdown', 'text'] as const

export type ReaderId = (typeof READER_IDS)[number]

export const READERS: Record<ReaderId, Reader> = {
  script: {
    ...reader(['css', 'xpath', 'text'], readHtml, (answer) => ({ text: scriptedHtmlIn(answer) })),
    prepare: loadHtmlLibraries,
  },
  aria: reader(['ref', 'text'], readAria),
  json: reader(['ref', 'index', 'css', 'xpath', 'text'], readJson),
  list: reader(['ref', 'index', 'css', 'text'], readList),
  html: { ...reader(['css', 'xpath', 'ref', 'index', 'text'], readHtml), prepare: loadHtmlLibraries },
  markdown: reader(['css', 'text'], readMarkdown),
  text: reader(['text'], readPlainText),
}

function reader(addresses: Address[], read: Reader['read'], open = unwrap): Reader {
  return {
    addresses,
    read(answer, address) {
      const { text, url } = open(answer)
      const page = read(text, address)
      if (!page) return undefined
      return { ...page, url: page.url ?? url, nodes: address === 'text' ? addressedByText(page) : page.nodes }
    },
  }
}

function addressedByText({ nodes }: Snapshot): Snapshot['nodes'] {
  return nodes.map((node) => ({ ...node, ref: node.name || undefined }))
}
