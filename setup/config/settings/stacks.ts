import { listOf, oneOf, seconds, setting, text, httpUrl } from '../setting.ts'

export const stacks = {
  stacks: setting(listOf(text), {
    env: 'AGENTIC_STACKS',
    flag: '--stacks <ids>',
    defaultHelp: 'owl, playwright, chrome-devtools and your own',
    help: 'Stack ids, all or everything. playwright@0.0.79 names a version, and playwright+lightpanda a browser',
  }),
  mcpConfig: setting(text, {
    env: 'WIREBENCH_MCP_CONFIG',
    flag: '--mcp-config <file>',
    help: "An MCP client's config file. A server in it becomes a stack under its key",
  }),
  storageState: setting(text, {
    env: 'WIREBENCH_STORAGE_STATE',
    flag: '--storage-state <file>',
    help: "A saved login in Playwright's format, given to every stack before the clock starts",
  }),
  probeTimeout: setting(seconds, {
    env: 'WIREBENCH_PROBE_TIMEOUT',
    default: 60,
    help: 'Seconds for a stack to list its tools and open a page, for each of its hooks, for a fidelity probe and for a detection page',
  }),
  playwrightMcpSpec: setting(text, {
    env: 'AGENTIC_PLAYWRIGHT_MCP_SPEC',
    default: '@playwright/mcp@0.0.86',
    help: 'The npm spec of Playwright MCP',
  }),
  chromeDevtoolsMcpSpec: setting(text, {
    env: 'AGENTIC_CHROME_DEVTOOLS_MCP_SPEC',
    default: 'chrome-devtools-mcp@1.13.0',
    help: 'The npm spec of Chrome DevTools MCP',
  }),
  agentBrowserSpec: setting(text, {
    env: 'AGENTIC_AGENT_BROWSER_MCP_SPEC',
    default: 'agent-browser@0.41.2',
    help: 'The npm spec of agent-browser',
  }),
  owlMcpSpec: setting(text, {
    env: 'AGENTIC_OWL_MCP_SPEC',
    default: '@olib-ai/owl-browser-mcp@2.1.4',
    help: "The npm spec of Owl's stdio server",
  }),
  owlUrl: setting(httpUrl, { env: 'OWL_BROWSER_URL', help: 'An Owl Browser instance. Without it Owl is skipped' }),
  owlToken: setting(text, { env: 'OWL_BROWSER_TOKEN', secret: true, help: "That instance's token" }),
  owlApiPrefix: setting(text, {
    env: 'OWL_API_PREFIX',
    defaultHelp: 'found by the probe',
    help: "The prefix of Owl's REST API: /api behind its nginx, / for none",
  }),
  owlMcpUrl: setting(httpUrl, { env: 'OWL_MCP_URL', defaultHelp: '$OWL_BROWSER_URL/mcp', help: "Owl's MCP endpoint" }),
  owlMcpProfile: setting(text, {
    env: 'OWL_MCP_PROFILE',
    default: 'agent',
    help: "Owl's tool profile over stdio. Over HTTP it is set on the instance",
  }),
  owlTransport: setting(oneOf('http', 'stdio'), {
    env: 'AGENTIC_OWL_TRANSPORT',
    default: 'http',
    help: "How Owl's MCP server is reached",
  }),
}
