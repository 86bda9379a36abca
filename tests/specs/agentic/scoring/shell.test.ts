import { expect, test } from 'vitest'
import { withoutBrowser } from '../../../../specs/agentic/scoring/no-browser.ts'
import { countHanded } from '../../../../specs/agentic/scoring/result-tokens.ts'
import { markedCuts, withShellCalls } from '../../../../specs/agentic/scoring/shell-calls.ts'

const ran = (sentAt, text) => ({
  tool: 'toy',
  arguments: {},
  sentAt,
  answeredAt: sentAt + 1,
  result: { content: [{ type: 'text', text }] },
  error: null,
  bytes: text.length,
})

/** Each turn is a list of what the model typed, with what came back. They are 100 ms apart. */
function turnsOf(...turns) {
  return [...turns, []].map((pairs, index) => ({
    protocol: 'messages',
    t: index * 100,
    end: index * 100 + 10,
    reply: { calls: pairs.map(([command]) => ({ name: 'Bash', arguments: JSON.stringify({ command }) })) },
    news: [
      { role: 'user', content: (turns[index - 1] ?? []).map(([, content]) => ({ type: 'tool_result', content })) },
    ],
  }))
}

async function handed(calls, turns) {
  const conversation = withShellCalls({ calls, reads: [] }, turns, 'toy')
  const { byCall } = await countHanded(conversation, (text) => ({ tokens: text.split(/\s+/).filter(Boolean).length }))
  return conversation.calls.map(({ tool }, index) => [tool, byCall[index]])
}

test('a saved snapshot counts when it is read, alone or on the same line as a command, and never twice', async () => {
  const turns = turnsOf(
    [['toy open x', 'saved .toy/a']],
    [['cat .toy/a', 'one two three']],
    [['toy click e1 && cat .toy/b', 'saved .toy/b\nfour five six seven']],
  )
  expect(await handed([ran(20, 'saved .toy/a\n'), ran(220, 'saved .toy/b\n')], turns)).toEqual([
    ['toy', 2],
    ['Bash', 3],
    ['toy', 6],
  ])
})

test('a loop is one call, and calls of one turn each hold their own commands', async () => {
  const turns = turnsOf(
    [['for n in 1 2 3; do toy $n; done', 'a\nb\nc']],
    [
      ['toy x; toy y', 'd\ne'],
      ['ls', 'page.yml'],
      ['toy z', 'f f f f'],
    ],
  )
  const calls = [ran(20, 'a'), ran(30, 'b'), ran(40, 'c'), ran(120, 'd'), ran(130, 'e'), ran(140, 'f f f f')]
  expect(await handed(calls, turns)).toEqual([
    ['toy', 3],
    ['toy', 2],
    ['Bash', 1],
    ['toy', 4],
  ])
  // Each took 1 ms, and the 9 ms between them are not the stack's.
  expect(withShellCalls({ calls, reads: [] }, turns, 'toy').calls[0]).toMatchObject({ sentAt: 20, answeredAt: 23 })
})

test("a model's own filter is no cut by the agent, and the stack still handed back all of it", async () => {
  const turns = turnsOf([['toy snapshot | head -1', 'one']], [['cat big', 'a …900 tokens truncated… z']])
  expect((await handed([ran(20, 'one\ntwo\n')], turns))[0]).toEqual(['toy', 2])
  expect(markedCuts(turns)).toBe(1)
})

test.each([
  ['a browser', undefined, 50, false],
  ['curl', 'curl/8.5.0', 50, true],
  ["curl under a browser's name", 'Mozilla/5.0', 50, true],
  ["the stack's browser, fetching a file", 'Mozilla/5.0', 20.5, false],
  ['the stack, with no browser', 'toy/1.0', 20.5, true],
])('a request by %s', (_who, client, t, isFlagged) => {
  const events = [{ kind: 'request', method: 'GET', path: '/', status: 200, t, client }]
  const stack = { kind: 'cli', user_agent: 'toy/1.0', viewport: null }
  expect(withoutBrowser(events, [ran(20, '')], stack)?.reason).toBe(isFlagged ? 'no_browser' : undefined)
  expect(withoutBrowser(events, [ran(20, '')], { ...stack, kind: 'mcp' })).toBeNull()
})
