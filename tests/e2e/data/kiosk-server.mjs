// A form-level MCP server on a real Chromium: no element references, and tool names that no built-in dialect knows.
import { enableCompileCache } from 'node:module'
import { fileURLToPath } from 'node:url'

// The tests start this a dozen times.
enableCompileCache(fileURLToPath(new URL('../.cache/compiled', import.meta.resolve('playwright'))))
const { McpServer } = await import('@modelcontextprotocol/sdk/server/mcp.js')
const { StdioServerTransport } = await import('@modelcontextprotocol/sdk/server/stdio.js')
const { z } = await import('zod')

const server = new McpServer({ name: 'kiosk', version: '3.1.0' })
let started

async function openPage() {
  const { chromium } = await import('playwright')
  return (await chromium.launch({ executablePath: process.env.CHROME_BIN })).newPage()
}

function tool(name, description, inputSchema, work) {
  server.registerTool(name, { description, inputSchema }, async (args) => {
    started ??= openPage()
    const page = await started
    const text = (await work(page, args)) ?? 'Done'
    await page.waitForLoadState()
    return { content: [{ type: 'text', text }] }
  })
}

tool('kiosk_go', 'Visit an address', { address: z.string() }, async (page, { address }) => void (await page.goto(address)))
tool('kiosk_screen', 'Describe the screen', {}, (page) => page.locator('body').ariaSnapshot())
tool('kiosk_choose', 'Follow a link', { caption: z.string() }, (page, { caption }) =>
  page.getByRole('link', { name: caption, exact: true }).first().click(),
)
tool('kiosk_answer', 'Fill in a form', { answers: z.record(z.string(), z.any()) }, async (page, { answers }) => {
  for (const [label, value] of Object.entries(answers)) {
    const field = page.getByLabel(label, { exact: true })
    if (typeof value === 'boolean') await field.setChecked(value)
    else if (await field.evaluate((element) => element.tagName === 'SELECT')) await field.selectOption({ label: value })
    else await field.fill(value)
  }
})
tool('kiosk_finish', 'Send the form', { caption: z.string() }, (page, { caption }) =>
  page.getByRole('button', { name: caption, exact: true }).click(),
)

process.stdin.on('end', () => process.exit())
await server.connect(new StdioServerTransport())
