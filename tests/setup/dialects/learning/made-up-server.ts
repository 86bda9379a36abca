// A browser server with no browser, in the test's own process. It runs no script, and records every call.
import { parseHTML } from 'linkedom'

const text = (description) => ({ type: 'string', description })
const session = text('The id of the browser session')

export function tool(name, description, properties = {}, work = () => 'Done', required = Object.keys(properties)) {
  return { name, description, inputSchema: { type: 'object', properties, required }, work }
}

/** One page, with links and forms that work. */
export class Tab {
  html = ''

  async open(address) {
    this.url = new URL(address, this.url).href
    this.html = await (await fetch(this.url)).text()
    this.document = parseHTML(this.html).document
  }

  click(selector) {
    const element = this.document.querySelector(selector)
    if (element.localName === 'a') return this.open(element.getAttribute('href'))
    if (element.getAttribute('type') === 'checkbox') return void element.toggleAttribute('checked')
    if (element.localName === 'option') return void element.parentNode.setAttribute('value', element.value)
    const form = element.localName === 'button' && element.closest('form')
    if (!form) return undefined
    const fields = [...form.querySelectorAll('[name]:not([type=checkbox]), [checked]')]
    const query = new URLSearchParams(
      fields.map((field) => [field.getAttribute('name'), field.getAttribute('value') ?? '']),
    )
    return this.open(`${form.getAttribute('action')}?${query}`)
  }

  fill(selector, value) {
    this.document.querySelector(selector).setAttribute('value', value)
  }
}

/** It must be started, its calls carry an id, one tool has several actions, and every answer is wrapped in JSON. */
export function sessionTools(tabs = new Map()) {
  const wrap = (result) => JSON.stringify({ success: true, result })
  const act = async ({ sid, action, where, content }) => {
    if (action === 'tap') await tabs.get(sid).click(where)
    else if (action === 'write') tabs.get(sid).fill(where, content)
    else throw new Error(`${action} was called`)
    return wrap('ok')
  }
  const launch = ({ headless }) => {
    if (!headless) throw new Error('There is no display')
    const sid = `s-${crypto.randomUUID()}`
    tabs.set(sid, new Tab())
    return wrap({ sid })
  }
  const actions = {
    sid: session,
    action: { enum: ['tap', 'write', 'delete_account'] },
    where: text('A CSS selector'),
    content: text('The text'),
  }
  return [
    tool('boot', 'Launch a browser', { headless: { type: 'boolean' } }, launch, []),
    tool('travel', 'Load a web page', { sid: session, to: text('Its URL') }, async ({ sid, to }) =>
      wrap(await tabs.get(sid).open(to)),
    ),
    tool('markup', 'Get the HTML of the page', { sid: session }, ({ sid }) => wrap({ body: tabs.get(sid).html })),
    tool('operate', 'Act on an element', actions, act, ['sid', 'action', 'where']),
    tool('quit', 'Close the browser', { sid: session }, ({ sid }) => wrap(tabs.delete(sid))),
  ]
}

export function serverOf(tools) {
  const calls = []
  const client = {
    tools,
    close: async () => void calls.push({ name: 'close' }),
    async call(name, args) {
      calls.push({ name, args })
      try {
        return { texts: [await tools.find((own) => own.name === name).work(args)], images: [], isError: false }
      } catch (error) {
        return { texts: [error.message], images: [], isError: true }
      }
    },
  }
  return { client, calls, connect: async () => client }
}
