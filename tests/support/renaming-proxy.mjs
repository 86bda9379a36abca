// Stands in front of any stdio server, and renames every tool and argument to a synonym, so that no dialect knows it.
//   node renaming-proxy.mjs COMMAND [ARG...]
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'

const SYNONYMS = Object.fromEntries(
  `browser:web navigate:visit snapshot:outline click:tap fill:populate form:sheet type:enter press:hit key:stroke
  hover:point drag:pull upload:attach file:document handle:answer dialog:popup tabs:windows wait:await for:until
  take:grab screenshot:picture evaluate:compute script:program find:locate select:choose option:choice page:tab
  pages:tabs list:enumerate new:fresh close:shut url:address target:spot element:thing uid:mark ref:pointer text:words
  value:content values:contents fields:entries elements:items name:caption function:routine paths:locations
  path:location accept:agree action:operation index:position id:number slowly:gradually submit:send include:with
  verbose:detailed full:whole start:origin end:finish from:source to:onto selector:locator time:duration`
    .split(/\s+/)
    .map((pair) => pair.split(':')),
)

function synonymOf(name) {
  const words = name.split(/[_-]|(?=[A-Z])/).map((word) => word.toLowerCase())
  const renamed = words.map((word) => SYNONYMS[word] ?? word).join('_')
  return renamed === name ? `the_${name}` : renamed
}

function renamed(schema) {
  if (schema?.items) return { ...schema, items: renamed(schema.items) }
  if (!schema?.properties) return schema
  const properties = Object.entries(schema.properties).map(([key, own]) => [synonymOf(key), renamed(own)])
  return { ...schema, properties: Object.fromEntries(properties), required: schema.required?.map(synonymOf) }
}

/** An argument under its old name is dropped, so that knowing the real server is of no help. */
function restored(value, schema) {
  if (Array.isArray(value)) return value.map((item) => restored(item, schema?.items))
  if (!schema?.properties || typeof value !== 'object' || value === null) return value
  const given = Object.entries(schema.properties).filter(([key]) => synonymOf(key) in value)
  return Object.fromEntries(given.map(([key, own]) => [key, restored(value[synonymOf(key)], own)]))
}

const [command, ...args] = process.argv.slice(2)
const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] }).on('exit', (code) =>
  process.exit(code ?? 1),
)
const tools = new Map()

function relay(input, output, change) {
  return createInterface({ input }).on('line', (line) => {
    if (!line.startsWith('{')) return
    const message = JSON.parse(line)
    change(message)
    output.write(`${JSON.stringify(message)}\n`)
  })
}

relay(process.stdin, server.stdin, ({ method, params }) => {
  if (method !== 'tools/call') return
  const tool = tools.get(params.name)
  params.name = tool?.name ?? 'no_such_tool'
  params.arguments = restored(params.arguments, tool?.inputSchema)
}).on('close', () => server.stdin.end())

relay(server.stdout, process.stdout, ({ result }) => {
  if (!result?.tools) return
  for (const tool of result.tools) tools.set(synonymOf(tool.name), tool)
  result.tools = result.tools.map((tool) => ({
    ...tool,
    name: synonymOf(tool.name),
    inputSchema: renamed(tool.inputSchema),
  }))
})
