/**
 * An expression, for a server that can show a page only by running a script. Its value is the page as slim HTML, with
 * what is hidden left empty and what fields hold written out. It changes nothing on the page.
 */
export const PAGE_SCRIPT = scriptFor('document')

/** How the script marks what no script can look into: a frame from another origin, or a closed shadow root. */
export const SEALED = /<[\w-]+ data-sealed[ >]/

/** The same expression for the page in a frame. */
export function frameScript(selector: string): string {
  return scriptFor(`document.querySelector(${JSON.stringify(selector)}).contentDocument`)
}

function scriptFor(page: string): string {
  const source = String(writePage)
    .replaceAll(/\s*\n\s*/g, '\n')
    .replaceAll(/ +/g, ' ')
  return `(${source})(${page})`
}

/** The script's value within a server's answer. Empty if it is not there. */
export function scriptedHtmlIn(answer: string): string {
  // The value has no character that JSON must escape, though some encoders escape others.
  const text = answer.replaceAll(/\\{1,8}(?:u([\da-f]{4})|\/)/gi, (_, code?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : '/',
  )
  // An answer may repeat the script, in which no address follows these words.
  const start = text.search(/<body data-page-url='[a-z]+:/)
  const end = text.indexOf('</body>', start)
  return start < 0 ? '' : text.slice(start, end < 0 ? undefined : end + '</body>'.length)
}

/** It runs in the page, so it can use nothing outside itself. */
function writePage(page: Document | null): string {
  if (!page) return ''
  const kept =
    /^(id|name|type|href|alt|title|role|for|placeholder|open|multiple|contenteditable|tabindex|draggable|aria-.*)$/
  const escape = (text: string): string => text.replace(/[&<'"\\\n]/g, (sign) => `&#${sign.charCodeAt(0)};`)
  const inside = (parent: Node, isSeen: boolean): string =>
    Array.from(parent.childNodes, (child) => {
      if (child.nodeType === 1) return write(child as HTMLInputElement)
      return child.nodeType === 3 && isSeen ? escape((child.nodeValue ?? '').replace(/\s+/g, ' ')) : ''
    }).join('')
  const write = (element: HTMLInputElement): string => {
    const tag = element.localName
    if (/^(script|style|link|meta|noscript|template)$/.test(tag)) return ''
    const style = getComputedStyle(element)
    const isSeen = style.visibility !== 'hidden'
    let head = tag
    let body = ''
    if (style.display === 'none' || (!isSeen && !element.children.length))
      head += element.type === 'file' ? " hidden type='file'" : ' hidden'
    else {
      const isHollow = tag.includes('-') && !element.shadowRoot && !element.firstChild && element.offsetHeight > 0
      if (isHollow || Reflect.get(element, 'contentDocument') === null) head += ' data-sealed'
      for (const { name, value } of element.attributes) if (kept.test(name)) head += ` ${name}='${escape(value)}'`
      if (style.content?.startsWith('url(') && !element.role) head += " role='img'"
      for (const state of ['checked', 'disabled', 'selected'])
        if (Reflect.get(element, state) === true) head += ` ${state}`
      if (tag === 'option' || (tag === 'input' && element.value && element.type !== 'password'))
        head += ` value='${escape(element.value)}'`
      if (element.shadowRoot) body = `<template shadowrootmode='open'>${inside(element.shadowRoot, isSeen)}</template>`
      body += tag === 'textarea' ? escape(element.value) : inside(element, isSeen)
    }
    return /^(input|img|br|hr)$/.test(tag) ? `<${head}>` : `<${head}>${body}</${tag}>`
  }
  return `<body data-page-url='${escape(page.URL)}'>${page.body ? inside(page.body, true) : ''}</body>`
}
