import { join } from 'node:path'
import { expect } from 'vitest'
import { tokensIn } from '../../../setup/evidence/tokenizer.ts'
import { ROOT, test } from '../../support/workspace.ts'

test('a tokenizer that was built aside counts alike, outlives a failure, and lets the process end', async ({
  workspace,
}) => {
  const texts = ['', 'Two words', '<|endoftext|>', '书架上的书 \ud83d', 'many words '.repeat(2000)]
  const script = workspace.write(
    'count.mjs',
    `import { buildTokenizerAside, tokensIn } from '${join(ROOT, 'setup/evidence/tokenizer.ts')}'
    await buildTokenizerAside()
    try { tokensIn([1]) } catch ({ message }) { console.error(message) }
    console.log(${JSON.stringify(texts)}.map((text) => tokensIn(text)).join())`,
  )
  expect(await workspace.run(process.execPath, [script])).toMatchObject({
    exitCode: 0,
    stdout: texts.map((text) => tokensIn(text)).join(),
    stderr: expect.stringContaining('The tokenizer failed'),
  })
})
