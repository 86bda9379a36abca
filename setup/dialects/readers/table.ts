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

/** The formats that a learned dialect can read. Each is also found inside a code fence, a JSON string or a JSON object. */
export const READERS: Record<ReaderId, Reader> = {
  /**
   * Slim HTML from a script of ours, for a server with no other way to show a page. It cannot show a closed shadow root
   * or a frame of another origin.
   */
  script: {
    ...reader(['css', 'xpath', 'text'], readHtml, ({ text }) => [{ text: scriptedHtmlIn(text) }]),
    prepare: loadHtmlLibraries,
  },
  /** An ARIA tree, such as `- link "x" [ref=e1]`. */
  aria: reader(['ref', 'text'], readAria),
  // What looks like an envelope may be a list of elements with a long text among them.
  /** A tree or a flat list of elements. */
  json: reader(['ref', 'index', 'css', 'xpath', 'text'], readJson, layersOf),
  /** An indented or numbered list, such as `uid=1_2 link "x"`, `[12]<a>x</a>` or `@e1 [a] "x"`. */
  list: reader(['ref', 'index', 'css', 'text'], readList),
  /**
   * A document, or what its body holds. It shows neither shadow roots nor what a style sheet hides, and a frame takes
   * another call.
   */
  html: { ...reader(['css', 'xpath', 'ref', 'index', 'text'], readHtml), prepare: loadHtmlLibraries },
  /** Headings, tables, links and images, but no fields or buttons. */
  markdown: reader(['css', 'text'], readMarkdown),
  /** Plain text, which has no controls unless it is merged with a list of them from another tool. */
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
