// A stand-in stack for tests of the harness: Playwright MCP's tool names over plain HTTP, with no browser, so a cell takes
// a fraction of a second. It can follow links and read pages. FAULT makes it misbehave when it is asked for a snapshot.
// FAILS names a tool that does its work and then reports an error.
import { existsSync, writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'

// The tests start this some hundred times, and an import of node:http would load all of fetch with it.
const { get } = process.getBuiltinModule('node:http')
const { FAULT, FAILS, ONLY_ON = '', DELAY_MS = '0', USER_AGENT = 'node' } = process.env
const schema = (...names) => ({
  type: 'object',
  properties: Object.fromEntries(names.map((name) => [name, { type: 'string' }])),
})
const tools = [
  { name: 'browser_navigate', description: 'Open a page', inputSchema: schema('url') },
  { name: 'browser_snapshot', description: 'Read the page', inputSchema: schema() },
  { name: 'browser_click', description: 'Follow a link', inputSchema: schema('target') },
]
let url = ''
let links = []
let page = ''

const text = (value) => ({ type: 'text', text: value })
const image = (data) => ({ type: 'image', mimeType: 'image/png', data: data.toString('base64') })
const write = (stream, data) => new Promise((resolve) => stream.write(data, resolve))
const forever = () => new Promise(() => setInterval(() => {}, 1000))
const flood = async (stream, data, times = Infinity) => {
  for (let sent = 0; sent < times; sent++) await write(stream, data)
}

const faults = {
  hang: forever,
  exit: () => process.exit(7),
  async hold() {
    writeFileSync('holding', '')
    while (existsSync('hold')) await sleep(50)
  },
  async stubborn() {
    const { spawn } = await import('node:child_process')
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => {})
    spawn(process.execPath, ['-e', "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)"], {
      detached: true,
      stdio: 'ignore',
    })
    return forever()
  },
  'flood-stdout': () =>
    flood(process.stdout, 'a line that is no message, and says nothing at some length\n'.repeat(10_000)),
  'endless-message': () => flood(process.stdout, 'x'.repeat(1 << 20)),
  'flood-stderr': () => flood(process.stderr, 'noise\n'.repeat(100_000), 40),
  garbage: () =>
    write(process.stdout, Buffer.concat([Buffer.from('{ level: info\n'), Buffer.from([0xff, 0xfe, 0xc3, 0x0a])])),
  'torn-message': () => write(process.stdout, '{"jsonrpc":"2.0","id":\n'),
  async 'exit-mid-message'() {
    await write(process.stdout, '{"jsonrpc":"2.0","id":')
    process.exit(7)
  },
  'corrupt-image': () => [image(Buffer.from('not an image'))],
  async 'gigantic-image'() {
    const { default: sharp } = await import('sharp')
    return [
      image(
        await sharp({ create: { width: 16_000, height: 2000, channels: 3, background: 'red' } })
          .png()
          .toBuffer(),
      ),
    ]
  },
  'echo-environment': async () => {
    await write(process.stderr, `${JSON.stringify(process.env)}\n`)
    return [text(JSON.stringify(process.env))]
  },
}

if (FAULT && !faults[FAULT]) throw new Error(`There is no fault ${FAULT}`)

async function open(address) {
  url = new URL(address, url || undefined).href
  links = []
  page = lines((await load(url)).replaceAll(UNSEEN, '<>'), '').join('\n')
}

/** Loading `fetch` would cost as much as all the rest of a start. */
async function load(address) {
  if (!address.startsWith('http:')) return (await fetch(address)).text()
  const headers = { 'user-agent': USER_AGENT }
  const response = await new Promise((resolve, reject) => get(address, { headers }, resolve).on('error', reject))
  const { location } = response.headers
  const body = Buffer.concat(await response.toArray()).toString()
  return location ? load(new URL(location, address).href) : body
}

// These patterns know the markup of our own pages, and no other. Loading a parser would add half to each start.
const UNSEEN = /<!--.*?-->|<(head|title|script|style|template)\b.*?<\/\1>/gs
const TAG = /<(?:"[^"]*"|[^">])*>/g
const PIECE = new RegExp(`<a\\b.*?</a>|${TAG.source}|[^<]+`, 'gs')
const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' }

const decode = (markup) =>
  markup.replaceAll(/&(#?)(\w+);/g, (whole, isCode, name) =>
    isCode ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? whole),
  )

function attribute(tag, name) {
  const [, value] = new RegExp(`\\s${name}="([^"]*)"`).exec(tag) ?? []
  return value === undefined ? null : decode(value)
}

function lines(markup, indent) {
  return (markup.match(PIECE) ?? []).flatMap((piece) => {
    const [tag = ''] = piece.match(TAG) ?? []
    if (/^<img\b/.test(tag)) return [`${indent}- img ${JSON.stringify(attribute(tag, 'alt'))}`]
    const own = decode(piece.replaceAll(TAG, '')).replaceAll(/\s+/g, ' ').trim()
    if (!/^<a\b/.test(tag)) return own ? [`${indent}- text: ${JSON.stringify(own)}`] : []
    const href = attribute(tag, 'href')
    const head = `${indent}- link ${JSON.stringify(own)} [ref=e${links.push(href)}]:`
    return [head, `${indent}  - /url: ${href}`, ...(own ? [] : lines(piece.slice(tag.length), `${indent}  `))]
  })
}

async function call({ name, arguments: args }) {
  await sleep(Number(DELAY_MS))
  if (name === 'browser_navigate') await open(args.url)
  if (name === 'browser_click') await open(links[args.target.slice(1) - 1])
  if (name === FAILS) return { content: [text('Nope')], isError: true }
  if (name !== 'browser_snapshot') return { content: [text('Done')] }
  const extra = url.includes(ONLY_ON) ? await faults[FAULT]?.() : []
  return { content: [text(`- Page URL: ${url}\n\`\`\`yaml\n${page}\n\`\`\``), ...(Array.isArray(extra) ? extra : [])] }
}

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'paper', version: '1.0.0' },
  }),
  'tools/list': () => ({ tools }),
  'tools/call': call,
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  if (id === undefined) continue
  const answer = methods[method]
    ? { result: await methods[method](params) }
    : { error: { code: -32601, message: 'Method not found' } }
  await write(process.stdout, `${JSON.stringify({ jsonrpc: '2.0', id, ...answer })}\n`)
}
