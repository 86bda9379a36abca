// Stands in front of a real Playwright MCP, given as its arguments, and misbehaves in a different way on each probe's page.
import { spawn } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

const doNothing = () => ({ name: 'browser_tabs', arguments: { action: 'list' } })
const editText = (edit) => (result) => ({
  content: result.content.map((block) => ({ ...block, text: edit(block.text) })),
})

/** By page, and then by tool: what becomes of the call, and of its result. */
const faults = {
  article: { browser_snapshot: { result: editText((text) => text.replaceAll(/(Entry .{94}).*/g, '$1')) } },
  links: { browser_snapshot: { result: editText((text) => `${text.slice(0, 3000)}\n[Output truncated]`) } },
  form: { browser_snapshot: { result: editText((text) => text.replace(/.*checkbox.*\n/, '')) } },
  select: { browser_fill_form: { call: () => ({ name: 'browser_press_key', arguments: { key: 'S' } }) } },
  checkbox: { browser_fill_form: { result: (result) => ({ ...result, isError: true }) } },
  click: { browser_click: { call: doNothing } },
  'type-disabled': { browser_fill_form: { call: doNothing } },
  'type-read-only': { browser_fill_form: { call: doNothing } },
  'click-covered': { browser_click: { call: () => process.exit(7) } },
  isolation: { browser_tabs: { call: ({ arguments: { url } }) => ({ name: 'browser_navigate', arguments: { url } }) } },
}

writeFileSync(join(homedir(), 'left-behind.txt'), 'litter')
const [command, ...args] = process.argv.slice(2)
const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] })
const edits = new Map()
let page

createInterface({ input: process.stdin })
  .on('line', (line) => {
    const message = JSON.parse(line)
    if (message.params?.name === 'browser_navigate') page = new URL(message.params.arguments.url).pathname.split('/')[1]
    const fault = faults[page]?.[message.params?.name]
    if (fault?.call) message.params = fault.call(message.params)
    if (fault?.result) edits.set(message.id, fault.result)
    server.stdin.write(`${JSON.stringify(message)}\n`)
  })
  .on('close', () => server.stdin.end())

for await (const line of createInterface({ input: server.stdout })) {
  const message = JSON.parse(line)
  if (message.result && edits.has(message.id)) message.result = edits.get(message.id)(message.result)
  console.log(JSON.stringify(message))
}
