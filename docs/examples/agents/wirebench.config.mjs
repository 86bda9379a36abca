// Copy this folder, run "npm install" in it, and then:
// wirebench agentic --base-url localhost:1234 --model my-model --tasks book-upc-table --runs 1
const model = { OPENAI_BASE_URL: '{baseUrl}', OPENAI_API_KEY: '{token}', MODEL: '{model}' }

export default {
  agents: [
    {
      id: 'agents-sdk',
      version: '0.20.0',
      command: 'node',
      args: ['agents-sdk.mjs', '{prompt}', '{mcpConfig}'],
      env: model,
    },
    {
      id: 'stagehand',
      version: '4.4.0',
      command: 'node',
      args: ['stagehand.mjs', '{prompt}', '{chromium}'],
      env: model,
      ownBrowser: true,
    },
  ],
}
