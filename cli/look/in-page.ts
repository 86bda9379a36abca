/** What a person meets in one document. */
export interface Contents {
  texts: string[]
  /** Text that is in the document and is not drawn. */
  hidden: string[]
  /** Text that a page gives to a reader on purpose without drawing it, such as an icon's label or a select's options. */
  labels: string[]
  /** For each visible control, the names by which it may fairly go. */
  controls: string[][]
  /** For each visible link, its address in full and as it is written. */
  links: string[][]
}

/** It is sent to the page as source, so it uses nothing outside itself. */
export function contentsOfDocument(): Contents {
  const contents: Contents = { texts: [], hidden: [], labels: [], controls: [], links: [] }
  const roles = 'button link checkbox radio switch tab menuitem textbox combobox slider'.split(' ')
  const control = ['a[href]', 'button', 'input', 'select', 'textarea', ...roles.map((role) => `[role=${role}]`)].join()
  const boxOf = (text: Node): DOMRect => {
    const range = document.createRange()
    range.selectNode(text)
    return range.getBoundingClientRect()
  }
  const isOnPage = (box: DOMRect): boolean =>
    box.width > 0 && box.height > 0 && box.right + scrollX > -999 && box.bottom + scrollY > -999
  const hidesAll = (element: Element, style: CSSStyleDeclaration): boolean => {
    const { width, height } = element.getBoundingClientRect()
    const isClipped =
      /hidden|clip/.test(style.overflow) && Math.min(width, height) <= 1 && !element.matches('html, body')
    const isCut =
      /^inset\((50|100)%/.test(style.clipPath) || /^rect\(([01]px,? ?){4}\)/.test(style.getPropertyValue('clip'))
    return style.display === 'none' || style.opacity === '0' || isClipped || isCut
  }

  const noteControl = (element: HTMLElement, labels: string[]): void => {
    const isField =
      element instanceof HTMLInputElement ||
      element instanceof HTMLSelectElement ||
      element instanceof HTMLTextAreaElement
    const labelling = [...((isField && element.labels) || []), ...(element.ariaLabelledByElements ?? [])]
    const own = isField ? (element.matches('[type=submit], [type=button]') ? element.value : '') : element.innerText
    // Names are computed in many ways, so each line of one stands for the whole.
    const lines = [own, ...labelling.map((label) => (label as HTMLElement).innerText)].flatMap((text) =>
      (text ?? '').split('\n'),
    )
    const names = [...lines, ...labels].filter((name) => /[\p{L}\d]/u.test(name))
    if (names.length > 0) contents.controls.push(names)
    const href = element.getAttribute('href') ?? ''
    if (element instanceof HTMLAnchorElement && element.href.startsWith('http') && !/^(#|$)/.test(href))
      contents.links.push(
        [element.href, href, element.pathname + element.search].filter((form) => form === href || form.length > 1),
      )
  }

  const visit = (element: Element, isInHidden: boolean, behind: string): void => {
    if (element.matches('script, style, noscript, template, iframe, canvas, video, audio, object, defs')) return
    const labels = ['aria-label', 'alt', 'title', 'placeholder'].flatMap((name) => element.getAttribute(name) ?? [])
    contents.labels.push(...labels)
    const style = getComputedStyle(element)
    const isGone =
      isInHidden || hidesAll(element, style) || (style.display !== 'contents' && !element.checkVisibility())
    const isDrawn = !isGone && style.visibility === 'visible'
    const isUsable =
      isDrawn &&
      element instanceof HTMLElement &&
      element.matches(control) &&
      !element.matches(':disabled, [aria-disabled=true]')
    if (isUsable && isOnPage(element.getBoundingClientRect())) noteControl(element, labels)
    if (element.matches('select, datalist, textarea, title, desc'))
      return void contents.labels.push(...Array.from(element.childNodes, (node) => node.textContent ?? ''))

    // What is out of the flow, or on an image, may lie over any colour.
    const isUnknown = style.backgroundImage !== 'none' || style.position !== 'static'
    const background =
      style.backgroundColor.startsWith('rgb(') && style.backgroundImage === 'none'
        ? style.backgroundColor
        : isUnknown
          ? ''
          : behind
    const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : []
    for (const node of slotted.length > 0 ? slotted : (element.shadowRoot ?? element).childNodes) {
      if (node instanceof Element) visit(node, isGone, background)
      else if (node instanceof Comment) contents.hidden.push(node.data)
      else if (node instanceof Text && node.data.trim()) {
        const isSeen =
          isDrawn && style.color !== background && !element.matches('details:not([open])') && isOnPage(boxOf(node))
        contents[isSeen ? 'texts' : 'hidden'].push(node.data)
      }
    }
  }
  contents.labels.push(document.title)
  if (document.body)
    visit(
      document.body,
      false,
      getComputedStyle(document.documentElement).backgroundColor.replace('rgba(0, 0, 0, 0)', 'rgb(255, 255, 255)'),
    )
  return contents
}
