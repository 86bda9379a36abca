// A user's agent whose own "browser" is fetch. It does restricted-figure, and asks a model for the reply if it has one.
import { text } from 'node:stream/consumers'

const prompt = process.argv[2] ?? (await text(process.stdin))
const { BASE_URL, TOKEN, STAYS_HOME } = process.env
const [start] = /http:\S+/.exec(prompt)
const page = STAYS_HOME ? '' : await (await fetch(new URL('results/third', start))).text()
if (BASE_URL) {
  const response = await fetch(`${BASE_URL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${TOKEN}` },
    body: JSON.stringify({ messages: [{ role: 'user', content: `${prompt}\n${page}` }] }),
  })
  console.log((await response.json()).choices[0].message.content)
} else console.log('ANSWER: NOT AVAILABLE')
