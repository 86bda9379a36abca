import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect } from 'vitest'
import { test } from '../support/workspace.ts'

const CONFIG = `const app = process.env.APP_URL
export default {
  tasks: [{
    id: 'door',
    url: '\${APP_URL}/door',
    prompt: 'The password is \${DOOR_WORD}. Report the word in storage.',
    expect: { text: 'heron' },
    reset: () => fetch(app + '/reset'),
    check: async () => (await (await fetch(app + '/visits')).text()) === '1' || 'not exactly one visit',
    playbook: async (page) => (await page.read()).match(/Stored: (\\w+)/),
  }],
}`

test("a task on the user's own app has its hooks run, and every stack starts logged in", async ({
  workspace,
  onTestFinished,
}) => {
  let visits = 5
  const app = createServer(({ url, headers }, response) => {
    if (url === '/reset') visits = 0
    if (url !== '/door') return response.end(String(visits))
    if (headers.cookie !== 'sid=c00kie-0f-the-user') return response.end('Log in first')
    visits++
    response.setHeader('content-type', 'text/html')
    response.end(
      `<p>plum tart ${headers.cookie}</p><p><script>document.write('Stored: ' + localStorage.word)</script></p>`,
    )
  })
  await once(app.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void app.close())
  const origin = `http://127.0.0.1:${app.address().port}`
  const cookies = [{ name: 'sid', value: 'c00kie-0f-the-user', domain: '127.0.0.1', httpOnly: true }]
  workspace.write(
    'login.json',
    JSON.stringify({ cookies, origins: [{ origin, localStorage: [{ name: 'word', value: 'heron' }] }] }),
  )
  workspace.write('.env', `APP_URL=${origin}\nDOOR_WORD="plum tart"`)
  workspace.write('wirebench.config.ts', CONFIG)

  const stacks = 'playwright,chrome-devtools,agent-browser'
  const { exitCode, all } = await workspace.command([
    'agentic',
    '--storage-state',
    'login.json',
    '--stacks',
    stacks,
    '--strict',
  ])
  expect(exitCode, all).toBe(0)
  const { tasks, results } = workspace.json('output/agentic.json')
  expect(tasks).toMatchObject([{ shape: 'checked', prompt_text: expect.stringContaining('${DOOR_WORD}') }])
  expect(results.map(({ correct_rate }) => correct_rate)).toEqual([1, 1, 1])
  expect((await workspace.run('grep', ['-rlE', 'plum tart|c00kie', 'output'])).all).toBe('')
  expect(workspace.leftovers()).toEqual([])
})
