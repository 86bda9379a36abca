// An agent on Stagehand, which starts its own browser. It reads the page, and acts on it until it can reply.
import { localBrowser, Stagehand } from '@browserbasehq/stagehand'
import OpenAI from 'openai'
import { z } from 'zod'

const [prompt, executablePath] = process.argv.slice(2)
const openai = new OpenAI({ maxRetries: 0 })
const decision = z.object({
  action: z.string().nullable().describe('The one thing to do next on this page, or null if the task is over'),
  reply: z.string().describe('The final reply, if the task is over'),
})

/** Stagehand's own model clients take no base URL, so its requests go to the gateway through this function. */
async function generate({ systemPrompt, messages, responseFormat: { name, schema } }) {
  const { choices } = await openai.chat.completions.create({
    model: process.env.MODEL,
    messages: [
      { role: 'system', content: systemPrompt },
      ...messages.map(({ role, content }) => ({ role, content: [content].flat() })),
    ],
    response_format: { type: 'json_schema', json_schema: { name, schema } },
  })
  const text = choices[0].message.content
  return {
    role: 'assistant',
    content: { type: 'text', text },
    outputFormat: 'json_schema',
    structuredContent: JSON.parse(text),
  }
}

// Chromium refuses its sandbox to root, which a container often runs as.
const browser = await localBrowser.launch({ executablePath, headless: true, chromiumSandbox: process.getuid() !== 0 })
try {
  const stagehand = await Stagehand.create({ browser, model: { generate }, logging: { level: 'off' } })
  const [page] = await browser.context.pages()
  await page.goto(/https?:\S+/.exec(prompt)[0])
  // wirebench enforces the limit on turns.
  for (const done = []; ;) {
    const { data } = await stagehand.extract(`${prompt}\n\nDone so far: ${JSON.stringify(done)}`, decision)
    if (!data.action) {
      console.log(data.reply)
      break
    }
    await stagehand.act(data.action)
    done.push(data.action)
  }
  await stagehand.close()
} finally {
  await browser.close()
}
