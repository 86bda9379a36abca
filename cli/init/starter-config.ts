interface Starter {
  mcpConfig?: string
  stacks?: string[]
  /** The path of a dialect's file. */
  dialect?: string
}

export function starterConfig({ mcpConfig, stacks, dialect }: Starter): string {
  return `import { defineConfig } from 'wirebench'
${dialect ? `import dialect from '${dialect}'\n` : ''}
export default defineConfig({
  // Flags, the environment and .env all come before these.
  settings: {
    ${mcpConfig ? `mcpConfig: ${JSON.stringify(mcpConfig)}` : `// mcpConfig: '.mcp.json'`},
    ${stacks ? `stacks: ${JSON.stringify(stacks)}` : `// stacks: ['mine', 'playwright']`},
    // tasksFile: 'tasks.yaml',
    // runs: 5,
  },

  stacks: [
    // {chromium} stands for the browser that every arm uses, and \${API_KEY} for a variable.
    // { id: 'mine', command: 'node', args: ['server.js', '--browser={chromium}'], env: { API_KEY: '\${API_KEY}' } },
    // { id: 'hosted', url: 'http://localhost:8931/mcp', headers: { Authorization: 'Bearer \${API_KEY}' } },
    // A variant differs from another stack in its args, env, version, checkout or cdp.
    // { id: 'mine-branch', extends: 'mine', checkout: '../branch' },
  ],

  // A server's dialect is learned. To improve on it, write it out with: wirebench init --dialect
  dialects: [${dialect ? 'dialect' : ''}],
})
`
}
