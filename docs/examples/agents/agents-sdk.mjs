// An agent on the OpenAI Agents SDK. It uses whichever stack wirebench names in the MCP config.
import { readFileSync } from 'node:fs'
import { Agent, MCPServerStdio, MCPServerStreamableHttp, run, setOpenAIAPI, setTracingDisabled } from '@openai/agents'

const [prompt, mcpConfig] = process.argv.slice(2)
const { command, args, url, headers } = JSON.parse(readFileSync(mcpConfig, 'utf8')).mcpServers.browser
const patience = { clientSessionTimeoutSeconds: 600, timeout: 600_000 }
const browser = url
  ? new MCPServerStreamableHttp({ url, requestInit: { headers }, ...patience })
  : new MCPServerStdio({ command, args, ...patience })

// Most model servers speak chat completions, and traces would go to OpenAI.
setOpenAIAPI('chat_completions')
setTracingDisabled(true)

await browser.connect()
try {
  const agent = new Agent({ name: 'example', model: process.env.MODEL, mcpServers: [browser] })
  // wirebench enforces the limit on turns.
  const { finalOutput } = await run(agent, prompt, { maxTurns: Infinity })
  console.log(finalOutput)
} finally {
  await browser.close()
}
